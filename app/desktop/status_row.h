#pragma once

#include <QStatusBar>

class QLabel;

namespace statewick {

/// The foot of the window: the tabs of the reports, the latest message, and a run's banner. It has one
/// height, so nothing that appears in it moves anything.
class StatusRow : public QStatusBar {
public:
    /// Takes ownership of `tabs`.
    explicit StatusRow(QWidget* tabs);

    void addBanner(QWidget* banner);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fitMessage();

    QWidget* m_row;
    QWidget* m_tabs;
    QLabel* m_message;
};

} // namespace statewick
