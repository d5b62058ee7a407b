#pragma once

#include "editor/document/chart_document.h"
#include "editor/gestures/text_entry.h"
#include "editor/painting/camera.h"
#include "editor/painting/chart_scene.h"
#include "editor/painting/live_drawing.h"

namespace statewick {

/// A canvas as gestures and commands see it: its document, scene, view, camera and text field.
class Workbench : public QObject {
    Q_OBJECT

public:
    Workbench(ChartDocument& document, ChartScene& scene, QGraphicsView& view)
        : document(document), scene(scene), view(view), live(document, scene, view), camera(view),
          textEntry(view, *view.viewport()) {}

    /// The chart that is drawn: the document's, unless the page is in an included chart.
    const ChartIndex& index() const { return *live.index(); }
    const Drawing& drawing() const { return scene.drawing(); }
    bool isPlaying() const { return scene.emphasis().run && !scene.emphasis().run->allowsEditing; }
    bool canEdit() const { return !isOnlyShown && !isPlaying() && live.includedFile().empty(); }

    std::unordered_set<Id> selectedIds() const { return document.selectedIds(); }
    Hit hitAt(QPointF point) const { return scene.hitAt(point, camera.pixel(), canEdit()); }
    /// Plain text: an element's problems and its note, and the whole of a label that is cut short.
    QString toolTipAt(QPointF point) const;

    /// As ChartDocument::edit(), for an edit that starts from the drawing.
    using DrawnEdit = std::function<Result<Chart>(const ChartIndex&, const Drawing&)>;
    bool edit(const QString& label, DrawnEdit edit, const QString& mergeKey = {});

    /// Draws the elements in `changed` where `layout` puts them, without editing the chart.
    void preview(const Placements& layout, const std::unordered_set<Id>& changed) {
        scene.preview(layout, changed);
    }
    void endPreview() { scene.endPreview(); }

    /// Shows the inside of one state alone; with an empty id, the whole chart.
    void openPage(const Id& state);
    /// Keeps what is being typed on the canvas, as an edit.
    void finishTyping();
    /// Deselects whatever is hidden, so that a key does not edit what cannot be seen.
    void deselectHidden();
    /// The state whose collapse button is at a point, or an empty id.
    Id foldButtonAt(QPointF point) const;

    ChartDocument& document;
    ChartScene& scene;
    QGraphicsView& view;
    LiveDrawing live;
    Camera camera;
    TextEntry textEntry;
    /// Whether the chart is only a picture, as in a comparison.
    bool isOnlyShown = false;
    /// What the debugger has to say of an element, for its tooltip.
    std::function<QString(const Id&)> debugNoteOf;

signals:
    void typingFinished();
    void fitWanted();
    void minimapToggled();
    void transitionClicked(const statewick::Id& transition);
    /// The user wants another chart in a tab of its own.
    void fileWanted(const QString& path);
    /// In place of the context menu, while a machine is being played.
    void runMenuWanted(QPoint globalPoint);
};

} // namespace statewick
