#include "import/cells/tiled_syntax.hpp"
#include "import/json_fields.hpp"

#include <pugixml.hpp>

#include <sstream>

namespace thorp::import {
namespace {

Json points_of(const pugi::xml_node& element) {
    Json points = Json::array();
    std::istringstream pairs(element.attribute("points").value());
    for (std::string pair; pairs >> pair;) {
        const size_t comma = pair.find(',');
        if (comma == std::string::npos) {
            refuse("a point of a polygon or a line must be x,y");
        }
        points.push_back({{"x", pair.substr(0, comma)}, {"y", pair.substr(comma + 1)}});
    }
    return points;
}

Json cells_of(const pugi::xml_node& holder, const pugi::xml_node& data) {
    if (!data.attribute("encoding").empty()) {
        return holder.text().get();
    }
    Json cells = Json::array();
    for (const pugi::xml_node& tile : holder.children("tile")) {
        cells.push_back(parse_number(tile.attribute("gid").as_string("0"), "gid"));
    }
    return cells;
}

Json attributes_of(const pugi::xml_node& element) {
    Json object = Json::object();
    for (const pugi::xml_attribute& attribute : element.attributes()) {
        object[attribute.name()] = attribute.value();
    }
    return object;
}

void add_data(const pugi::xml_node& data, Json& layer) {
    layer.update(attributes_of(data));
    for (const pugi::xml_node& chunk : data.children("chunk")) {
        layer["chunks"].push_back(attributes_of(chunk));
        layer["chunks"].back()["data"] = cells_of(chunk, data);
    }
    if (!layer.contains("chunks")) {
        layer["data"] = cells_of(data, data);
    }
}

void check_xml_depth(size_t depth) {
    if (depth > max_nesting) {
        refuse("the file is nested too deeply: the limit is " + std::to_string(max_nesting));
    }
}

/// Of a property, a member of a class or an item of a list.
Json value_of(const pugi::xml_node& property, size_t depth) {
    check_xml_depth(depth);
    const std::string_view type = property.attribute("type").value();
    if (type == "class") {
        Json members = Json::object();
        for (const pugi::xml_node& member : property.child("properties").children("property")) {
            members[member.attribute("name").value()] = value_of(member, depth + 1);
        }
        return members;
    }
    if (type == "list") {
        Json items = Json::array();
        for (const pugi::xml_node& item : property.children("item")) {
            items.push_back({{"value", value_of(item, depth + 1)}});
        }
        return items;
    }
    return property.attribute("value").as_string(property.text().get());
}

Json properties_of(const pugi::xml_node& element) {
    Json properties = Json::array();
    for (const pugi::xml_node& property : element.children("property")) {
        properties.push_back({{"name", property.attribute("name").value()},
                              {"type", property.attribute("type").value()},
                              {"value", value_of(property, 0)}});
    }
    return properties;
}

Json convert(const pugi::xml_node& element, size_t depth) {
    check_xml_depth(depth);
    const std::string_view parent = element.name();
    Json object = attributes_of(element);
    for (const pugi::xml_node& child : element.children()) {
        const std::string name = child.name();
        if (name == "properties") {
            object[name] = properties_of(child);
        } else if (name == "data") {
            add_data(child, object);
        } else if (name == "polygon" || name == "polyline") {
            object[name] = points_of(child);
        } else if (name == "image") {
            object["imagewidth"] = child.attribute("width").as_double();
            object["imageheight"] = child.attribute("height").as_double();
        } else if (parent == "object" && !name.empty()) {
            object[name] = true; // A shape, known or not.
        } else if (name == "tileoffset" || name == "grid" || parent == "template" ||
                   (name == "objectgroup" && parent == "tile")) {
            object[name] = convert(child, depth + 1);
        } else if (name == "tileset" || name == "tile" || name == "object") {
            object[name + "s"].push_back(convert(child, depth + 1));
        } else if (name == "layer" || name == "objectgroup" || name == "group") {
            object["layers"].push_back(convert(child, depth + 1));
            object["layers"].back()["type"] = name == "layer" ? "tilelayer" : name;
        }
    }
    return object;
}

} // namespace

Json parse_tiled(std::string_view contents) {
    // Past any byte-order mark, and the zeros of UTF-16.
    const size_t start = contents.find_first_of("<{");
    if (start == std::string_view::npos || contents[start] == '{') {
        return parse_json(contents);
    }
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(contents.data(), contents.size());
    if (result.status != pugi::status_ok) {
        const auto offset = static_cast<size_t>(result.offset);
        const bool is_at_end = contents.find('>', offset + 1) == std::string_view::npos;
        throw FileError(line_at(contents, offset),
                        is_at_end ? "the file is cut short"
                                  : std::string("this is not valid XML: ") + result.description());
    }
    return convert(document.document_element(), 0);
}

} // namespace thorp::import
