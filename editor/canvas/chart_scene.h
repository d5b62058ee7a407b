#pragma once

#include "core/chart/place.h"
#include "editor/canvas/sketch_item.h"
#include "editor/canvas/state_item.h"
#include "editor/canvas/transition_item.h"

#include <QGraphicsScene>

namespace statewick {

/// What is under a point.
struct Hit {
    enum class Part : std::uint8_t { Nothing, Card, Inside, Handle, Label, Line, Note };

    /// `Card` is a leaf, or a container's header; `Inside` is the rest of a container.
    Part part = Part::Nothing;
    Id id = {};

    bool isState() const { return part == Part::Card || part == Part::Inside || part == Part::Handle; }
    bool isTransition() const { return part == Part::Label || part == Part::Line; }
    Element element() const {
        if (part == Part::Note) {
            return Element::note(id);
        }
        return isTransition() ? Element::transition(id) : Element::state(id);
    }
};

/// Everything that changes how elements look, but not where they are.
struct Emphasis {
    std::unordered_set<Id> selected;
    Id hovered;
    Id target;
    Badges badges;
    std::optional<RunOverlay> run;
    double pulse = 0;
};

/// One item for each element of a drawing. Only the items that differ from the last drawing are touched.
class ChartScene : public QGraphicsScene {
public:
    explicit ChartScene(QObject* parent = nullptr);

    const Drawing& drawing() const { return m_drawing; }
    void setDrawing(Drawing drawing);
    /// Shows another drawing of the same elements, until endPreview() or setDrawing().
    void preview(const Drawing& drawing) { showShapes(drawing); }
    void endPreview() { showShapes(m_drawing); }

    const Emphasis& emphasis() const { return m_emphasis; }
    template <class Value>
    void emphasise(Value Emphasis::*field, std::type_identity_t<Value> value) {
        m_emphasis.*field = std::move(value);
        showLooks();
    }
    void setHovered(const Id& id) { moveEmphasis(m_emphasis.hovered, id); }
    void setTarget(const Id& id) { moveEmphasis(m_emphasis.target, id); }

    const Sketch& sketch() const { return m_sketch->sketch(); }
    void setSketch(Sketch sketch) { m_sketch->setSketch(std::move(sketch)); }

    /// Null if there is no such element.
    const StateItem* stateItem(const Id& id) const;
    const TransitionItem* transitionItem(const Id& id) const;
    /// A state's box, or a transition's label or first row.
    QRectF boxOf(const Id& id) const;
    QPointF handleOf(const Id& state) const;

    /// `pixel` is the size of a screen pixel in the scene.
    Hit hitAt(QPointF point, double pixel, bool withHandles) const;

private:
    void showShapes(const Drawing& drawing);
    void showLooks();
    void showLook(const Id& id);
    void moveEmphasis(Id& holder, const Id& id);
    std::unordered_set<Id> tintedStates() const;

    Drawing m_drawing;
    Emphasis m_emphasis;
    std::unordered_set<Id> m_tinted;
    std::unordered_map<Id, StateItem*> m_states;
    std::unordered_map<Id, TransitionItem*> m_transitions;
    SketchItem* m_sketch;
};

} // namespace statewick
