#include "core/import/scxml/qt_geometry.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/import/scxml/scxml_document.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

namespace statewick::importing {
namespace {

/// A state has an origin, counted from its parent's, and a box counted from that.
struct QtGeometry {
    double x = 0;
    double y = 0;
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;
};

pugi::xml_node editorInfoOf(pugi::xml_node state) {
    return state.find_child([](pugi::xml_node child) { return localNameOf(child) == "editorinfo"; });
}

std::optional<QtGeometry> geometryIn(pugi::xml_node info) {
    constexpr double farthest = 1e6;
    const std::vector<std::string> parts = split(attributeOf(info, "geometry"), ';');
    QtGeometry geometry;
    const std::array fields{&geometry.x,   &geometry.y,     &geometry.left,
                            &geometry.top, &geometry.width, &geometry.height};
    if (parts.size() != fields.size()) {
        return std::nullopt;
    }
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const std::optional<double> number = parseDecimal(parts[index]);
        if (!number || std::abs(*number) >= farthest) {
            return std::nullopt;
        }
        *fields[index] = *number;
    }
    return geometry;
}

/// The chart's colour that is nearest in hue to `#rrggbb`; none for a grey.
std::string colourNear(const std::string& code) {
    unsigned rgb = 0;
    if (code.size() != 7 ||
        std::from_chars(code.data() + 1, code.data() + code.size(), rgb, 16).ec != std::errc()) {
        return {};
    }
    const double red = (rgb >> 16) & 0xFF;
    const double green = (rgb >> 8) & 0xFF;
    const double blue = rgb & 0xFF;
    constexpr double leastTint = 20;
    if (std::max({red, green, blue}) - std::min({red, green, blue}) < leastTint) {
        return {};
    }
    const double angle = std::atan2(std::numbers::sqrt3 * (green - blue), 2 * red - green - blue);
    const double hue = std::fmod(angle * 180 / std::numbers::pi + 360, 360);
    constexpr std::pair<double, const char*> hueEnds[] = {{15, "red"},    {42, "orange"}, {70, "yellow"},
                                                          {165, "green"}, {240, "blue"},  {330, "purple"}};
    for (const auto& [end, name] : hueEnds) {
        if (hue < end) {
            return name;
        }
    }
    return "red";
}

int nearestInt(double number) {
    return static_cast<int>(std::lround(number));
}

} // namespace

std::optional<Placement> qtPlacementOf(pugi::xml_node state, StateKind kind, QtOrigin origin) {
    const pugi::xml_node info = editorInfoOf(state);
    const std::optional<QtGeometry> own = geometryIn(info);
    if (!own) {
        return std::nullopt;
    }
    Placement placement;
    placement.x = origin.x + nearestInt(own->x + own->left);
    placement.y = origin.y + nearestInt(own->y + own->top);
    // Qt Creator draws the other kinds as small circles.
    if (kind == StateKind::Ordinary || kind == StateKind::Parallel) {
        placement.width = nearestInt(own->width);
        placement.height = nearestInt(own->height);
    }
    placement.colour = colourNear(attributeOf(info, "stateColor"));
    return placement;
}

QtOrigin qtOriginIn(pugi::xml_node state) {
    const QtGeometry geometry = geometryIn(editorInfoOf(state)).value_or(QtGeometry());
    return {nearestInt(-geometry.left), nearestInt(-geometry.top)};
}

} // namespace statewick::importing
