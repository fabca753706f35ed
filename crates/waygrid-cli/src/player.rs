//! Plays a scene in the terminal, and leaves the terminal as it was however that ends.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use waygrid_draw::{Frames, tr};

use crate::exit::Failure;
use crate::interrupt::Hold;
use crate::screen::LookFlags;

/// The most frames drawn in a second. Faster playing skips some.
const FRAME_RATE: u32 = 32;

/// The terminal, taken over.
pub struct Player {
    /// Dropped last, so that a signal ends the process only once the terminal is restored.
    hold: Hold,
}

impl Player {
    /// Fails where there is no keyboard.
    pub fn open() -> io::Result<Self> {
        let hold = Hold::new();
        terminal::enable_raw_mode()?;
        let player = Self { hold };
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        Ok(player)
    }

    pub fn play(self, frames: &Frames<'_>, look: LookFlags) -> Result<(), Failure> {
        let last = frames.last_frame();
        let mut playback =
            Playback { frame: 0, last, playing: last > 0, speed: (last as u32 / 30).next_power_of_two().max(4) };
        loop {
            draw(&frames.frame(playback.frame, &playback.footer(), &look.window())?)?;
            let due =
                playback.playing.then(|| Instant::now() + Duration::from_secs(1) / playback.speed.min(FRAME_RATE));
            match self.next_event(due)? {
                _ if self.hold.interrupted() => return Ok(()),
                Some(Event::Key(key)) if quits(key) => return Ok(()),
                Some(Event::Key(key)) => playback.press(key.code),
                Some(_) => {}
                None => playback.advance(),
            }
        }
    }

    /// The next key press or change of size, unless a signal or the deadline comes first.
    fn next_event(&self, due: Option<Instant>) -> Result<Option<Event>, Failure> {
        const NAP: Duration = Duration::from_millis(50);
        let unreadable = |error| Failure::io("read the keyboard", &error);
        while !self.hold.interrupted() {
            let left = due.map_or(NAP, |due| due.saturating_duration_since(Instant::now()));
            if event::poll(left.clamp(Duration::from_millis(1), NAP)).map_err(unreadable)? {
                let event = event::read().map_err(unreadable)?;
                if matches!(event, Event::Resize(..) | Event::Key(KeyEvent { kind: KeyEventKind::Press, .. })) {
                    return Ok(Some(event));
                }
            } else if left.is_zero() {
                break;
            }
        }
        Ok(None)
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        // If these fail, the terminal is gone.
        let _ = execute!(io::stdout(), cursor::Show, terminal::EnableLineWrap, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

fn quits(key: KeyEvent) -> bool {
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    matches!(key.code, KeyCode::Char('q') | KeyCode::Esc) || control && matches!(key.code, KeyCode::Char('c' | 'd'))
}

fn draw(lines: &[String]) -> io::Result<()> {
    let mut frame = Vec::new();
    queue!(frame, terminal::BeginSynchronizedUpdate)?;
    for (row, line) in (0..).zip(lines) {
        queue!(frame, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine))?;
        frame.extend(line.as_bytes());
    }
    queue!(frame, Clear(ClearType::FromCursorDown), terminal::EndSynchronizedUpdate)?;
    let mut out = io::stdout().lock();
    out.write_all(&frame)?;
    out.flush()
}

/// The frame shown, and how it moves on.
struct Playback {
    frame: usize,
    last: usize,
    playing: bool,
    /// Frames a second.
    speed: u32,
}

impl Playback {
    fn advance(&mut self) {
        self.frame = self.last.min(self.frame + (self.speed / FRAME_RATE).max(1) as usize);
        self.playing = self.frame < self.last;
    }

    fn press(&mut self, key: KeyCode) {
        let leap = (self.last / 10).max(10);
        let frame = match key {
            KeyCode::Right | KeyCode::Char('l' | '.') => self.frame + 1,
            KeyCode::Left | KeyCode::Char('h' | ',') => self.frame.saturating_sub(1),
            KeyCode::PageDown => self.frame + leap,
            KeyCode::PageUp => self.frame.saturating_sub(leap),
            KeyCode::Home | KeyCode::Char('g') => 0,
            KeyCode::End | KeyCode::Char('G') => self.last,
            KeyCode::Char(' ') | KeyCode::Enter => {
                self.frame = if self.frame == self.last { 0 } else { self.frame };
                return self.playing = !self.playing && self.last > 0;
            }
            KeyCode::Char('+' | '=') | KeyCode::Up => return self.speed = (self.speed * 2).min(1 << 20),
            KeyCode::Char('-') | KeyCode::Down => return self.speed = (self.speed / 2).max(1),
            _ => return,
        };
        (self.frame, self.playing) = (frame.min(self.last), false);
    }

    fn footer(&self) -> String {
        let space = if self.playing { tr!("pause") } else { tr!("play") };
        tr!("q quit · space {space} · ← → step · home end · + - speed ({speed}/s)", space, speed = self.speed)
    }
}
