#pragma once

#include "editor/canvas/overlays.h"
#include "editor/document/document.h"

#include <QGraphicsView>

namespace statewick {

/// Shows a document's chart, and lets the user draw on it.
class Canvas : public QGraphicsView {
    Q_OBJECT

public:
    explicit Canvas(Document& document, QWidget* parent = nullptr);

    void fitAll();
    void zoomBy(double factor);
    void reveal(const Element& element);

    void deleteSelection();
    void editSelection();
    void selectAll();

    void setBadges(Badges badges);
    /// While one is set, the chart cannot be edited here.
    void setRunOverlay(std::optional<RunOverlay> overlay);

    // In the viewport's coordinates.
    QRect stateRect(const Id& state) const;
    QRect labelRect(const Id& transition) const;
    QPoint connectHandle(const Id& state) const;

signals:
    void transitionClicked(const statewick::Id& transition);
    void labelEdited(const statewick::Id& transition);
};

} // namespace statewick
