#pragma once

#include <QFutureWatcher>
#include <QListWidget>
#include <QThreadPool>

namespace statewick {

/// What has to be read and drawn before an example's tile is whole.
struct ExamplePreview {
    /// Null for a chart with no states.
    QImage picture;
    QString summary;
};

/// A tile for each shipped example. The pictures are drawn on another thread, once the tiles are on screen.
class ExampleGallery : public QListWidget {
    Q_OBJECT

public:
    enum Role { PathRole = Qt::UserRole, PictureRole, SummaryRole };

    ExampleGallery();
    ~ExampleGallery() override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void drawPreviews();
    void showPreview(int row);

    /// Its own, so that the check of a chart never waits for a picture.
    QThreadPool m_thread;
    QFutureWatcher<ExamplePreview> m_previews;
    /// What the pictures were drawn for: whether the theme was dark, and the screen's scale.
    std::optional<std::pair<bool, qreal>> m_drawnFor;
};

} // namespace statewick
