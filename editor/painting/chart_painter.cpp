#include "editor/painting/chart_painter.h"

#include "core/drawing/crossings.h"
#include "editor/painting/plain_painter.h"
#include "editor/painting/shape_painters.h"

#include <algorithm>

namespace statewick {
namespace {

/// What a card or a label takes, with the room around it, where a chart is dense.
constexpr double areaOfAnElement = 13'000;
/// About what fits in a frame.
constexpr double mostElementsInFull = 330;
constexpr double mostElementsWithText = 900;
constexpr double mostElementsWithNames = 3000;

struct FullPainter {
    void state(const StateShape& shape, const Look& look) const { paintState(painter, shape, look); }
    void note(const NoteShape& shape, const Look& look) const { paintNote(painter, shape, look); }
    void lines(const TransitionShape& shape, const Look& look) const {
        paintLinesOf(painter, shape, look, area, crossings);
    }
    void labels(const TransitionShape& shape, const Look& look) const { paintLabelsOf(painter, shape, look); }

    QPainter& painter;
    Rect area;
    std::vector<Point> crossings;
};

bool hasLabelIn(const TransitionShape& transition, const Rect& area) {
    const auto isInArea = [&](const auto& part) { return part.box.overlaps(area); };
    return std::ranges::any_of(transition.labels, isInArea) ||
           std::ranges::any_of(transition.pills, isInArea) ||
           std::ranges::any_of(transition.lines, [](const LineShape& line) { return line.priority > 0; });
}

/// Document order puts each parent under its children. Labels lie above all lines.
template <class Painter>
void paintInLayers(Painter&& paint, const Drawing& drawing, const Looks& looks, const Rect& area) {
    std::vector<const StateShape*> carried;
    for (const StateIndex number : drawing.statesIn(area)) {
        if (const StateShape& state = drawing.states[number]; state.isCarried) {
            carried.push_back(&state);
        } else {
            paint.state(state, looks.of(state.id));
        }
    }
    for (const StateShape* state : carried) {
        paint.state(*state, looks.of(state->id));
    }
    for (const NoteShape& note : drawing.notes) {
        if (note.box.overlaps(area)) {
            paint.note(note, looks.of(note.id));
        }
    }
    std::vector<std::pair<const TransitionShape*, const Look*>> inSight;
    for (const int number : drawing.transitionsIn(area)) {
        const TransitionShape& transition = drawing.transitions[number];
        inSight.emplace_back(&transition, &looks.of(transition.id));
    }
    std::stable_partition(inSight.begin(), inSight.end(),
                          [&](const auto& entry) { return entry.second == &looks.usual; });
    for (const auto& [transition, look] : inSight) {
        paint.lines(*transition, *look);
    }
    for (const auto& [transition, look] : inSight) {
        if (hasLabelIn(*transition, area)) {
            paint.labels(*transition, *look);
        }
    }
}

} // namespace

Detail detailOfPicture(double zoom) {
    return zoom < 0.12 ? Detail::Blocks : Detail::Full;
}

Detail detailOfView(const Drawing& drawing, double zoom, QSize viewport) {
    const double room = 1.0 * viewport.width() * viewport.height() / (zoom * zoom * areaOfAnElement);
    const double inSight =
        std::min(room, static_cast<double>(drawing.states.size() + drawing.transitions.size()));
    if (zoom >= 0.2 && inSight <= mostElementsInFull) {
        return Detail::Full;
    }
    if (zoom >= 0.36 && inSight <= mostElementsWithText) {
        return Detail::Text;
    }
    return zoom >= 0.2 && inSight <= mostElementsWithNames ? Detail::Names : Detail::Blocks;
}

void paintChart(QPainter& painter, const Drawing& drawing, const Looks& looks, const Rect& area,
                Detail detail) {
    const int onePixel = static_cast<int>(2 / painter.worldTransform().m11());
    const Rect reach = area.grown(paintOverhang + onePixel);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, detail == Detail::Full);
    if (detail == Detail::Full) {
        paintInLayers(FullPainter{painter, reach, crossingsIn(drawing, reach)}, drawing, looks, reach);
    } else {
        PlainPainter plain(painter, reach, detail);
        paintInLayers(plain, drawing, looks, reach);
        plain.finish();
    }
    painter.restore();
}

} // namespace statewick
