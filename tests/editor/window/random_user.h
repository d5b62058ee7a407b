#pragma once

#include "tests/editor/support/editor_window.h"

#include <QTimer>

#include <random>

namespace statewick::test {

/// Clicks, drags, types and takes commands anywhere in the window, on whichever tab is in front.
class RandomUser {
public:
    RandomUser(EditorWindow& editor, unsigned seed);

    void act();

private:
    int below(qsizetype limit);
    QPoint pointIn(const QRect& area);
    /// The canvas of a chart, the grid of a world, or the results of a balance.
    QWidget* surface() const;
    QPoint pointOfInterest();
    QRect anyElementOf(OpenChart& chart);

    void useSurface();
    void useControl();
    void typeSomething();
    void pressAnyShortcut();
    void takeAnyCommand();
    void answerPopup(QWidget& popup);

    EditorWindow& m_editor;
    MainWindow& m_window;
    std::mt19937 m_random;
    QTimer m_dialogCloser;
};

} // namespace statewick::test
