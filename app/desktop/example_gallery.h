#pragma once

#include <QFutureWatcher>
#include <QImage>
#include <QListWidget>
#include <QThreadPool>

namespace statewick {

/// A heading for each game system, and a tile for each of its examples. The pictures are drawn on another
/// thread, once the tiles are on screen.
class ExampleGallery : public QListWidget {
    Q_OBJECT

public:
    /// A heading has no path, and a module gets a null picture.
    enum Role { PathRole = Qt::UserRole, PictureRole, SummaryRole };

    ExampleGallery();
    ~ExampleGallery() override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void drawPreviews();
    void showPreview(int row);

    /// Its own, so that the check of a chart never waits for a picture.
    QThreadPool m_thread;
    QFutureWatcher<QImage> m_previews;
    /// What the pictures were drawn for: whether the theme was dark, and the screen's scale.
    std::optional<std::pair<bool, qreal>> m_drawnFor;
};

} // namespace statewick
