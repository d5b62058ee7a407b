#include "tests/editor/support/input.h"

#include <QAbstractButton>
#include <QApplication>
#include <QGenericPlugin>
#include <QGraphicsView>
#include <QMessageBox>
#include <QTimer>

#include <iostream>

namespace statewick::test {
namespace {

QGraphicsView* shownCanvas() {
    const QWidget* window = QApplication::activeWindow();
    auto* canvas = window ? window->findChild<QGraphicsView*>() : nullptr;
    return canvas && canvas->isVisible() ? canvas : nullptr;
}

/// Adds a state called Survivor, and stops halfway through dragging it.
bool startEditing() {
    QGraphicsView* canvas = shownCanvas();
    if (!canvas) {
        return false;
    }
    const QPoint place(120, 120);
    doubleClick(canvas->viewport(), place);
    typeText(canvas, "Survivor");
    pressKey(canvas, Qt::Key_Return);
    beginDrag(canvas->viewport(), place, place + QPoint(60, 60));
    return true;
}

/// Prints the question that the editor asks at start, takes the work back, saves it and quits.
bool restoreAndSave() {
    auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
    if (question) {
        std::cout << question->text().toStdString() << std::endl;
        QAbstractButton* restore = question->button(QMessageBox::Yes);
        click(restore, restore->rect().center());
        showAndActivate(question->parentWidget());
    } else if (QGraphicsView* canvas = shownCanvas()) {
        pressKey(canvas, Qt::Key_S, Qt::ControlModifier);
        pressKey(canvas, Qt::Key_Q, Qt::ControlModifier);
        return true;
    }
    return false;
}

} // namespace

/// Works the real program from inside, with input events: `statewick -plugin puppet:edit` or
/// `puppet:restore`.
class Puppet : public QGenericPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "puppet.json")

public:
    QObject* create(const QString& /*key*/, const QString& script) override {
        auto* timer = new QTimer;
        timer->setSingleShot(true);
        connect(timer, &QTimer::timeout, timer,
                [timer, step = script == "edit" ? startEditing : restoreAndSave] {
                    if (!step()) {
                        timer->start();
                    }
                });
        // No timer can start before the application is whole.
        QMetaObject::invokeMethod(
            timer, [timer] { timer->start(std::chrono::milliseconds(20)); }, Qt::QueuedConnection);
        return timer;
    }
};

} // namespace statewick::test

#include "puppet.moc"
