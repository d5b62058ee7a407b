#pragma once

#include "core/chart/place.h"
#include "core/drawing/drag_preview.h"
#include "editor/painting/look.h"
#include "editor/painting/sketch_item.h"

#include <QGraphicsScene>
#include <QTimer>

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

/// A drawing with its emphasis. The view paints it straight from its arrays, which is many times quicker than
/// an item for each element would be. Items are only for what floats above it.
class ChartScene : public QGraphicsScene {
public:
    explicit ChartScene(QObject* parent = nullptr);

    const Drawing& drawing() const { return *m_drawing; }
    /// For work on another thread.
    const std::shared_ptr<const Drawing>& sharedDrawing() const { return m_drawing; }
    /// `drawing` is that of `index`.
    void setDrawing(std::shared_ptr<const ChartIndex> index, std::shared_ptr<const Drawing> drawing);
    bool isEmpty() const { return m_index->tree().isLeaf(m_drawing->page) && m_drawing->notes.empty(); }

    /// Shows the elements in `changed` where `layout` puts them, until endPreview() or setDrawing().
    void preview(const Placements& layout, const std::unordered_set<Id>& changed);
    void endPreview();
    /// The drawing to paint: the preview during a drag, and else drawing().
    const Drawing& shown() const { return m_preview ? m_preview->drawing() : *m_drawing; }

    const Emphasis& emphasis() const { return m_emphasis; }
    template <class Value>
    void emphasise(Value Emphasis::*field, std::type_identity_t<Value> value) {
        m_emphasis.*field = std::move(value);
        showLooks();
    }
    void setHovered(const Id& id);
    void setTarget(const Id& id) { moveEmphasis(&Emphasis::target, id); }
    const Looks& looks() const { return m_looks; }

    const Sketch& sketch() const { return m_sketch->sketch(); }
    void setSketch(Sketch sketch) { m_sketch->setSketch(std::move(sketch)); }

    /// These return the shape in shown(), or null if there is no such element.
    const StateShape* stateShape(const Id& id) const;
    const TransitionShape* transitionShape(const Id& id) const;
    const NoteShape* noteShape(const Id& id) const;
    /// A state's or note's box, or a transition's label or first row.
    QRectF boxOf(const Id& id) const;
    /// The area that an element is painted in, with the marks that stick out of it.
    QRectF extentOf(const Id& id) const;
    QPointF handleOf(const Id& state) const;

    /// `pixel` is the size of a screen pixel in the scene.
    Hit hitAt(QPointF point, double pixel, bool withHandles) const;

private:
    void showLooks();
    void moveEmphasis(Id Emphasis::*field, const Id& id);

    std::shared_ptr<const ChartIndex> m_index;
    std::shared_ptr<const Drawing> m_drawing;
    std::optional<DragPreview> m_preview;
    Emphasis m_emphasis;
    Looks m_looks;
    SketchItem* m_sketch;
    QTimer m_resting;
};

} // namespace statewick
