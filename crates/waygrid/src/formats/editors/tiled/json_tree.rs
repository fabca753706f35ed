//! Tiled's JSON as the elements that its XML would have.

use serde_json::Value;

use super::element::Element;

/// A map, a tileset or a template.
pub(super) fn root(json: &Value) -> Element {
    let has = |key| json.get(key).is_some();
    let name = match json["type"].as_str() {
        Some(name @ ("map" | "tileset" | "template")) => name,
        _ if has("layers") => "map",
        _ if has("object") => "template",
        _ if has("tilewidth") => "tileset",
        _ => "JSON",
    };
    element(name, json)
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        _ => None,
    }
}

fn items<'a>(json: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> {
    json[key].as_array().into_iter().flatten()
}

fn element(name: &str, json: &Value) -> Element {
    let mut element = Element::named(name);
    // Only on a tile or an object is `type` the class.
    let is_attribute = |key: &str| key != "data" && (key != "type" || matches!(name, "tile" | "object"));
    for (key, value) in json.as_object().into_iter().flatten().filter(|(key, _)| is_attribute(key)) {
        let value = value.as_bool().map(|flag| u8::from(flag).to_string()).or_else(|| scalar(value));
        element
            .attributes
            .extend(value.filter(|value| !value.is_empty() || key == "name").map(|value| (key.clone(), value)));
    }
    let children = &mut element.children;
    children.extend(json.get("properties").map(properties));
    children
        .extend(items(json, "tilesets").chain(json.get("tileset")).map(|tileset| self::element("tileset", tileset)));
    children.extend(items(json, "layers").map(|layer| match layer["type"].as_str() {
        Some(name @ ("objectgroup" | "imagelayer" | "group")) => self::element(name, layer),
        _ => self::element("layer", layer),
    }));
    children.extend(items(json, "objects").chain(json.get("object")).map(|object| self::element("object", object)));
    children.extend(json.get("objectgroup").map(|shapes| self::element("objectgroup", shapes)));
    match name {
        "layer" => children.push(data(json)),
        "tileset" => children.extend(tiles(json)),
        "object" => children.extend(shape(json)),
        _ => {}
    }
    element
}

fn data(layer: &Value) -> Element {
    let text = |holder: &Value| match &holder["data"] {
        Value::String(packed) => packed.clone(),
        list => list.to_string().trim_matches(['[', ']']).to_owned(),
    };
    let mut data = Element::named("data");
    data.set("encoding", layer["encoding"].as_str().unwrap_or("csv"));
    data.set("compression", layer["compression"].as_str().unwrap_or(""));
    data.children.extend(items(layer, "chunks").map(|chunk| Element { text: text(chunk), ..element("chunk", chunk) }));
    if layer.get("data").is_some() {
        data.text = text(layer);
    }
    data
}

/// Before Tiled 1.2, tiles and their properties were two tables with the tile's id as the key.
fn tiles(tileset: &Value) -> impl Iterator<Item = Element> {
    let older = ["tiles", "tileproperties"].into_iter().flat_map(|key| tileset[key].as_object().into_iter().flatten());
    let older = older.map(|(id, _)| {
        let mut tile = element("tile", &tileset["tiles"][id]);
        tile.set("id", id);
        tile.children.extend(tileset["tileproperties"].get(id).map(properties));
        tile
    });
    items(tileset, "tiles").map(|tile| element("tile", tile)).chain(older)
}

fn shape(object: &Value) -> Option<Element> {
    let name =
        ["polygon", "polyline", "point"].into_iter().find(|&name| object[name].is_array() || object[name] == true)?;
    let points: Vec<String> = items(object, name).map(|point| format!("{},{}", point["x"], point["y"])).collect();
    let mut shape = Element::named(name);
    shape.set("points", points.join(" "));
    Some(shape)
}

/// A list of named values, or as in older files and in a class, a table of them.
fn properties(json: &Value) -> Element {
    let listed = json
        .as_array()
        .into_iter()
        .flatten()
        .map(|entry| (entry["name"].as_str().unwrap_or(""), &entry["value"], entry["type"].as_str()));
    let tabled = json.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value, None));
    let named = |(name, value, kind)| {
        let mut property = property("property", value, kind);
        property.set("name", name);
        property
    };
    Element { children: listed.chain(tabled).map(named).collect(), ..Element::named("properties") }
}

fn property(tag: &str, value: &Value, kind: Option<&str>) -> Element {
    let mut element = Element::named(tag);
    match value {
        Value::Object(_) => {
            element.set("type", "class");
            element.children.push(properties(value));
        }
        Value::Array(list) => {
            element.set("type", "list");
            element.children.extend(
                list.iter().map(|item| property("item", item.get("value").unwrap_or(item), item["type"].as_str())),
            );
        }
        _ => {
            element.set("type", kind.unwrap_or("string"));
            element.set("value", scalar(value).unwrap_or_default());
        }
    }
    element
}
