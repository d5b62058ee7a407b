#include "editor/canvas/chart_scene.h"

#include "core/layout/metrics.h"
#include "editor/canvas/painting.h"

#include <span>

namespace statewick {
namespace {

template <class Item, class Shape>
void matchItems(QGraphicsScene& scene, std::unordered_map<Id, Item*>& items, std::span<const Shape> shapes) {
    for (const Shape& shape : shapes) {
        Item*& item = items[shape.id];
        if (!item) {
            item = new Item;
            item->setShape(shape);
            scene.addItem(item);
        } else if (item->drawn() != shape) {
            item->setShape(shape);
        }
    }
    if (items.size() == shapes.size()) {
        return;
    }
    std::unordered_map<Id, Item*> kept;
    for (const Shape& shape : shapes) {
        kept.insert(items.extract(shape.id));
    }
    for (const auto& [id, item] : std::exchange(items, std::move(kept))) {
        delete item;
    }
}

template <class Item>
Item* itemOf(const std::unordered_map<Id, Item*>& items, const Id& id) {
    const auto found = items.find(id);
    return found == items.end() ? nullptr : found->second;
}

std::vector<Id> idleSourcesOf(const TransitionShape& transition, const RunOverlay& run) {
    std::vector<Id> sources;
    for (const LineShape& line : transition.lines) {
        sources.push_back(line.isArrow ? Id() : line.state);
    }
    for (const LabelShape& row : transition.labels) {
        sources.push_back(row.card);
    }
    std::erase_if(sources,
                  [&](const Id& source) { return source.empty() || run.activeStates.contains(source); });
    return sources;
}

void addRunLook(Look& look, const Id& id, const RunOverlay& run, double pulse) {
    look.isActive = run.activeStates.contains(id);
    look.isEnabled = run.enabled.contains(id);
    for (const RunOverlay::Taken& taken : run.taken) {
        if (taken.transition == id) {
            look.takenFrom.push_back(taken.source);
            look.pulse = pulse;
        }
    }
    if (const auto timer = run.timerProgress.find(id); timer != run.timerProgress.end()) {
        look.timerProgress = timer->second;
    }
    look.isDimmed =
        !look.isEnabled && look.takenFrom.empty() && !run.timerProgress.contains(id) && !look.isSelected;
}

} // namespace

ChartScene::ChartScene(QObject* parent) : QGraphicsScene(parent), m_sketch(new SketchItem) {
    // Left to itself the index grows deep, and a long edge is then filed in thousands of its leaves.
    setBspTreeDepth(8);
    addItem(m_sketch);
}

void ChartScene::setDrawing(Drawing drawing) {
    m_drawing = std::move(drawing);
    if (!sceneRect().contains(toQt(m_drawing.bounds))) {
        // With room to spare, because a new size rebuilds the scene's index.
        setSceneRect(toQt(m_drawing.bounds.grown(1000)));
    }
    showShapes(m_drawing);
    showLooks();
}

void ChartScene::showShapes(const Drawing& drawing) {
    matchItems(*this, m_states, std::span(drawing.states).subspan(rootState + 1));
    matchItems(*this, m_transitions, std::span(drawing.transitions));
}

void ChartScene::showLooks() {
    m_tinted = tintedStates();
    for (const auto& entry : m_states) {
        showLook(entry.first);
    }
    for (const auto& entry : m_transitions) {
        showLook(entry.first);
    }
}

void ChartScene::showLook(const Id& id) {
    Look look;
    look.isSelected = m_emphasis.selected.contains(id);
    look.isHovered = id == m_emphasis.hovered;
    look.isTarget = id == m_emphasis.target;
    look.isTinted = m_tinted.contains(id);
    if (const auto badge = m_emphasis.badges.find(id); badge != m_emphasis.badges.end()) {
        look.badge = badge->second;
    }
    if (m_emphasis.run) {
        addRunLook(look, id, *m_emphasis.run, m_emphasis.pulse);
    }
    if (StateItem* state = itemOf(m_states, id)) {
        state->setLook(std::move(look));
    } else if (TransitionItem* transition = itemOf(m_transitions, id)) {
        if (look.isEnabled && m_emphasis.run) {
            look.idleSources = idleSourcesOf(transition->drawn(), *m_emphasis.run);
        }
        transition->setLook(std::move(look));
    }
}

void ChartScene::moveEmphasis(Id& holder, const Id& id) {
    showLook(std::exchange(holder, id));
    showLook(id);
}

std::unordered_set<Id> ChartScene::tintedStates() const {
    const std::vector<StateShape>& states = m_drawing.states;
    const auto inside = [&](StateIndex state) {
        const auto first = states.begin() + state + 1;
        return std::span(first, std::find_if(first, states.end(), [&](const StateShape& next) {
                             return next.depth <= states[state].depth;
                         }));
    };
    std::unordered_set<Id> tinted;
    for (std::size_t position = 0; position < m_drawing.transitions.size(); ++position) {
        const Connection& connection = m_drawing.connections[position];
        if (!m_emphasis.selected.contains(m_drawing.transitions[position].id)) {
            continue;
        }
        std::unordered_set<Id> applies;
        if (connection.isWildcard) {
            for (const StateShape& state : inside(connection.home)) {
                applies.insert(state.id);
            }
        } else if (connection.sources.size() > 1) {
            for (const StateIndex source : connection.sources) {
                applies.insert(states[source].id);
            }
        }
        for (const StateIndex excepted : connection.excepted) {
            applies.erase(states[excepted].id);
            for (const StateShape& state : inside(excepted)) {
                applies.erase(state.id);
            }
        }
        tinted.merge(applies);
    }
    return tinted;
}

const StateItem* ChartScene::stateItem(const Id& id) const {
    return itemOf(m_states, id);
}

const TransitionItem* ChartScene::transitionItem(const Id& id) const {
    return itemOf(m_transitions, id);
}

QRectF ChartScene::boxOf(const Id& id) const {
    if (const StateItem* state = stateItem(id)) {
        return toQt(state->drawn().box);
    }
    const TransitionItem* transition = transitionItem(id);
    return transition ? toQt(transition->drawn().labels.front().box) : QRectF();
}

QPointF ChartScene::handleOf(const Id& state) const {
    return boxOf(state).topRight() + QPointF(0, metrics::smallestCard.height / 2.0);
}

Hit ChartScene::hitAt(QPointF point, double pixel, bool withHandles) const {
    const Point at = toPoint(point);
    // From afar a handle would cover its card.
    const double handleReach = std::min((SketchItem::handleRadius + 3) * pixel, 18.0);
    const int lineReach = qRound(std::min(4 * pixel, 12.0));
    Hit label;
    Hit line;
    Hit state;
    for (const QGraphicsItem* item : items(point, Qt::IntersectsItemBoundingRect)) {
        if (const auto* transition = dynamic_cast<const TransitionItem*>(item)) {
            if (transition->hasLabelAt(at)) {
                label = {Hit::Part::Label, transition->drawn().id};
            } else if (transition->hasLineAt(at, lineReach)) {
                line = {Hit::Part::Line, transition->drawn().id};
            }
        } else if (const auto* card = dynamic_cast<const StateItem*>(item)) {
            const StateShape& shape = card->drawn();
            if (withHandles && QLineF(point, handleOf(shape.id)).length() <= handleReach) {
                return {Hit::Part::Handle, shape.id};
            }
            if (!state.isState() && shape.box.contains(at)) {
                const bool isInside = shape.isContainer && at.y > shape.box.top + shape.header.height;
                state = {isInside ? Hit::Part::Inside : Hit::Part::Card, shape.id};
            }
        }
    }
    if (label.isTransition()) {
        return label;
    }
    return line.isTransition() && state.part != Hit::Part::Card ? line : state;
}

} // namespace statewick
