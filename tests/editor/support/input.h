#pragma once

#include <QWidget>

// Input as the window system delivers it: to the window, which finds the widget under the pointer or the one
// with the focus. The widget must be shown. Points are in its coordinates; for a view, pass its viewport.
class QMimeData;

namespace statewick::test {

/// Shows a window and waits until it takes keys.
void showAndActivate(QWidget* window);

void moveMouse(QWidget* widget, QPoint to, Qt::KeyboardModifiers modifiers = {});
void pressMouse(QWidget* widget, QPoint at, Qt::KeyboardModifiers modifiers = {},
                Qt::MouseButton button = Qt::LeftButton);
void releaseMouse(QWidget* widget, QPoint at, Qt::KeyboardModifiers modifiers = {},
                  Qt::MouseButton button = Qt::LeftButton);

void click(QWidget* widget, QPoint at, Qt::KeyboardModifiers modifiers = {},
           Qt::MouseButton button = Qt::LeftButton);
void doubleClick(QWidget* widget, QPoint at);

/// Presses and moves in a few steps, and leaves the button down.
void beginDrag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {},
               Qt::MouseButton button = Qt::LeftButton);
void drag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {},
          Qt::MouseButton button = Qt::LeftButton);

/// Positive notches roll away from the user.
void turnWheel(QWidget* widget, QPoint at, int notches);

/// As from another program.
void dropOn(QWidget* widget, QPoint at, const QMimeData& dragged);

// Keys go to whatever has the focus in the widget's window.
void typeText(QWidget* widget, const QString& text);
void pressKey(QWidget* widget, Qt::Key key, Qt::KeyboardModifiers modifiers = {});

} // namespace statewick::test
