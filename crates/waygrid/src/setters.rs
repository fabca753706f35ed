/// Writes a chainable `with_` method for each listed field. `=> Some` wraps the value for an optional field.
macro_rules! setters {
    ($($method:ident: $field:ident: $type:ty $(=> $wrap:path)?),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $method(mut self, $field: $type) -> Self {
            self.$field = $($wrap)?($field.into());
            self
        }
    )*};
}
