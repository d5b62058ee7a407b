#include "editor/painting/chart_scene.h"

#include "core/drawing/metrics.h"
#include "editor/painting/painting.h"
#include "editor/painting/shape_painters.h"

#include <QGraphicsView>

#include <algorithm>

namespace statewick {
namespace {

/// Past this, painting everything is quicker than working out where to paint.
constexpr std::size_t mostSeparateUpdates = 60;
constexpr std::chrono::milliseconds restingTime(300);

bool hasLabelAt(const TransitionShape& shape, Point point) {
    return shape.labelArea().contains(point) ||
           std::ranges::any_of(shape.labels, [&](const LabelShape& row) { return row.box.contains(point); });
}

bool hasLineAt(const TransitionShape& shape, Point point, int tolerance) {
    for (const LineShape& line : shape.lines) {
        for (std::size_t end = 1; end < line.points.size(); ++end) {
            if (Rect::between(line.points[end - 1], line.points[end]).grown(tolerance).contains(point)) {
                return true;
            }
        }
    }
    return false;
}

Hit transitionAt(const Drawing& drawing, Point point, int tolerance) {
    Hit line;
    for (const int transition : drawing.transitionsIn(Rect::at(point, {}).grown(tolerance + 1))) {
        const TransitionShape& shape = drawing.transitions[transition];
        if (hasLabelAt(shape, point)) {
            return {Hit::Part::Label, shape.id};
        }
        if (!line.isTransition() && hasLineAt(shape, point, tolerance)) {
            line = {Hit::Part::Line, shape.id};
        }
    }
    return line;
}

/// A view forgets what QGraphicsScene::update() has asked of it, if it paints for another reason first.
void repaintViews(const QGraphicsScene& scene, const QRectF& area) {
    for (const QGraphicsView* view : scene.views()) {
        const QRectF pixels = view->viewportTransform().mapRect(area).adjusted(-2, -2, 2, 2);
        view->viewport()->update(pixels.intersected(view->viewport()->rect()).toAlignedRect());
    }
}

QPointF handleOn(const QRectF& box) {
    return box.topRight() + QPointF(0, metrics::smallestCard.height / 2.0);
}

} // namespace

ChartScene::ChartScene(QObject* parent)
    : QGraphicsScene(parent), m_index(std::make_shared<ChartIndex>(Chart())),
      m_drawing(std::make_shared<Drawing>(drawChart(*m_index))), m_sketch(new SketchItem) {
    setItemIndexMethod(NoIndex);
    addItem(m_sketch);
    m_resting.setSingleShot(true);
    m_resting.setInterval(restingTime);
    connect(&m_resting, &QTimer::timeout, this,
            [this] { moveEmphasis(&Emphasis::pointedAt, m_emphasis.hovered); });
}

void ChartScene::setDrawing(std::shared_ptr<const ChartIndex> index, std::shared_ptr<const Drawing> drawing) {
    m_preview.reset();
    m_index = std::move(index);
    m_drawing = std::move(drawing);
    m_looks = looksOf(*m_index, *m_drawing, m_emphasis);
    repaintViews(*this, toQt(everywhere));
}

void ChartScene::preview(const Placements& layout, const std::unordered_set<Id>& changed) {
    if (!m_preview) {
        m_preview.emplace(*m_index, *m_drawing);
    }
    repaintViews(*this, toQt(m_preview->show(layout, changed).grown(paintOverhang)));
}

void ChartScene::endPreview() {
    if (m_preview) {
        m_preview.reset();
        repaintViews(*this, toQt(everywhere));
    }
}

void ChartScene::showLooks() {
    const Looks before = std::exchange(m_looks, looksOf(*m_index, *m_drawing, m_emphasis));
    std::vector<const Id*> changed;
    for (const Looks* side : {&before, &std::as_const(m_looks)}) {
        for (const auto& [id, look] : side->special) {
            if (before.of(id) != m_looks.of(id)) {
                changed.push_back(&id);
            }
        }
    }
    if (before.usual != m_looks.usual || changed.size() > mostSeparateUpdates) {
        repaintViews(*this, toQt(everywhere));
        return;
    }
    for (const Id* id : changed) {
        if (const QRectF extent = extentOf(*id); !extent.isNull()) {
            repaintViews(*this, extent);
        }
    }
}

void ChartScene::setHovered(const Id& id) {
    if (id == m_emphasis.hovered) {
        return;
    }
    m_emphasis.pointedAt.clear();
    emphasise(&Emphasis::hovered, id);
    m_resting.start();
}

void ChartScene::moveEmphasis(Id Emphasis::*field, const Id& id) {
    if (m_emphasis.*field != id) {
        emphasise(field, id);
    }
}

const StateShape* ChartScene::stateShape(const Id& id) const {
    const StateIndex state = m_index->indexOf(id);
    return state > rootState ? &shown().states[state] : nullptr;
}

const TransitionShape* ChartScene::transitionShape(const Id& id) const {
    const int position = m_index->positionOf(id);
    return position >= 0 ? &shown().transitions[position] : nullptr;
}

const NoteShape* ChartScene::noteShape(const Id& id) const {
    const auto found = std::ranges::find(shown().notes, id, &NoteShape::id);
    return found == shown().notes.end() ? nullptr : &*found;
}

QRectF ChartScene::boxOf(const Id& id) const {
    if (const StateShape* state = stateShape(id)) {
        return toQt(state->box);
    }
    if (const TransitionShape* transition = transitionShape(id)) {
        return toQt(transition->labels.front().box);
    }
    const NoteShape* note = noteShape(id);
    return note ? toQt(note->box) : QRectF();
}

QRectF ChartScene::extentOf(const Id& id) const {
    const TransitionShape* transition = transitionShape(id);
    const QRectF area = transition ? toQt(transition->extent) : boxOf(id);
    return area.isNull() ? area : area.adjusted(-paintOverhang, -paintOverhang, paintOverhang, paintOverhang);
}

QPointF ChartScene::handleOf(const Id& state) const {
    return handleOn(boxOf(state));
}

Hit ChartScene::hitAt(QPointF point, double pixel, bool withHandles) const {
    const Point at = toPoint(point);
    // From afar a handle would cover its card.
    const double handleReach = std::min((SketchItem::handleRadius + 3) * pixel, 18.0);
    Hit solid;
    Hit handle;
    for (const StateIndex state : shown().statesIn(Rect::at(at, {}).grown(paintOverhang + 1))) {
        const StateShape& shape = shown().states[state];
        if (withHandles && QLineF(point, handleOn(toQt(shape.box))).length() <= handleReach) {
            handle = {Hit::Part::Handle, shape.id};
        }
        if (shape.box.contains(at)) {
            const bool isInside = shape.isContainer && at.y > shape.box.top + shape.header.height;
            solid = {isInside ? Hit::Part::Inside : Hit::Part::Card, shape.id};
        }
    }
    if (handle.isState()) {
        return handle;
    }
    for (const NoteShape& note : shown().notes) {
        solid = note.box.contains(at) ? Hit{Hit::Part::Note, note.id} : solid;
    }
    const Hit transition = transitionAt(shown(), at, qRound(std::min(4 * pixel, 12.0)));
    const bool coversLines = solid.part == Hit::Part::Card || solid.part == Hit::Part::Note;
    return transition.part == Hit::Part::Label || (transition.isTransition() && !coversLines) ? transition
                                                                                              : solid;
}

} // namespace statewick
