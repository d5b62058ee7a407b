#include "tests/editor/support/input.h"

#include <QApplication>
#include <QTest>
#include <QWheelEvent>
#include <QWindow>

namespace statewick::test {
namespace {

QWindow* windowOf(QWidget* widget) {
    return widget->window()->windowHandle();
}

QPoint inWindow(QWidget* widget, QPoint point) {
    return widget->mapTo(widget->window(), point);
}

} // namespace

void showAndActivate(QWidget* window) {
    window->show();
    window->activateWindow();
    if (!QTest::qWaitForWindowActive(window)) {
        qFatal("The window did not become active");
    }
}

void moveMouse(QWidget* widget, QPoint to, Qt::KeyboardModifiers modifiers) {
    // QTest::mouseMove() takes no modifiers.
    QTest::mouseEvent(QTest::MouseMove, windowOf(widget), Qt::NoButton, modifiers, inWindow(widget, to));
}

void pressMouse(QWidget* widget, QPoint at, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    moveMouse(widget, at, modifiers);
    QTest::mousePress(windowOf(widget), button, modifiers, inWindow(widget, at));
}

void releaseMouse(QWidget* widget, QPoint at, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    QTest::mouseRelease(windowOf(widget), button, modifiers, inWindow(widget, at));
}

void click(QWidget* widget, QPoint at, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    moveMouse(widget, at, modifiers);
    QTest::mouseClick(windowOf(widget), button, modifiers, inWindow(widget, at));
}

void doubleClick(QWidget* widget, QPoint at) {
    moveMouse(widget, at);
    QTest::mouseDClick(windowOf(widget), Qt::LeftButton, {}, inWindow(widget, at));
}

void beginDrag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers,
               Qt::MouseButton button) {
    constexpr int steps = 4;
    pressMouse(widget, from, modifiers, button);
    for (int step = 1; step <= steps; ++step) {
        moveMouse(widget, from + (to - from) * step / steps, modifiers);
    }
}

void drag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    beginDrag(widget, from, to, modifiers, button);
    releaseMouse(widget, to, modifiers, button);
}

void turnWheel(QWidget* widget, QPoint at, int notches) {
    QWheelEvent event(inWindow(widget, at), widget->mapToGlobal(at), {},
                      {0, notches * QWheelEvent::DefaultDeltasPerStep}, Qt::NoButton, {}, Qt::NoScrollPhase,
                      false);
    QApplication::sendEvent(windowOf(widget), &event);
}

void dropOn(QWidget* widget, QPoint at, const QMimeData& dragged) {
    const QPoint inWindow = widget->mapTo(widget->window(), at);
    // Qt 6.4 takes only a QPoint here, and Qt 6.12 deprecates that.
    const std::conditional_t<(QT_VERSION < QT_VERSION_CHECK(6, 12, 0)), QPoint, QPointF> entered = inWindow;
    QDragEnterEvent enter(entered, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QDropEvent drop(inWindow, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QCoreApplication::sendEvent(windowOf(widget), &enter);
    QCoreApplication::sendEvent(windowOf(widget), &drop);
}

void typeText(QWidget* widget, const QString& text) {
    for (const QChar character : text) {
        const auto key = static_cast<Qt::Key>(character.toUpper().unicode());
        QTest::sendKeyEvent(QTest::Click, windowOf(widget), key, QString(character), Qt::NoModifier);
    }
}

void pressKey(QWidget* widget, Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(windowOf(widget), key, modifiers);
}

} // namespace statewick::test
