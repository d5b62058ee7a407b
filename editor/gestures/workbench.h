#pragma once

#include "editor/canvas/camera.h"
#include "editor/canvas/chart_scene.h"
#include "editor/document/document.h"
#include "editor/gestures/text_entry.h"

namespace statewick {

/// What gestures and commands work with.
class Workbench : public QObject {
    Q_OBJECT

public:
    Workbench(Document& document, ChartScene& scene, QGraphicsView& view)
        : document(document), scene(scene), view(view), camera(view), textEntry(view, *view.viewport()) {}

    const ChartIndex& index() const { return document.index(); }
    const Drawing& drawing() const { return scene.drawing(); }
    /// Not while a machine runs.
    bool canEdit() const { return !scene.emphasis().run; }

    /// Of the selected states and transitions.
    std::unordered_set<Id> selectedIds() const { return document.selectedIds(); }
    Hit hitAt(QPointF point) const { return scene.hitAt(point, camera.pixel(), canEdit()); }
    /// Plain text: an element's problems and its note.
    QString toolTipAt(QPointF point) const;

    Document& document;
    ChartScene& scene;
    QGraphicsView& view;
    Camera camera;
    TextEntry textEntry;

signals:
    void transitionClicked(const statewick::Id& transition);
};

} // namespace statewick
