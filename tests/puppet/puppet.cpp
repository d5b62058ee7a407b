#include "tests/editor/support/input.h"

#include <QAbstractButton>
#include <QApplication>
#include <QGenericPlugin>
#include <QGraphicsView>
#include <QMenu>
#include <QMessageBox>
#include <QTextBrowser>
#include <QTimer>

#include <algorithm>
#include <iostream>
#include <map>

namespace statewick::test {
namespace {

QGraphicsView* shownCanvas() {
    const QWidget* window = QApplication::activeWindow();
    auto* canvas = window ? window->findChild<QGraphicsView*>() : nullptr;
    return canvas && canvas->isVisible() ? canvas : nullptr;
}

QPoint addSurvivor(QGraphicsView& canvas) {
    const QPoint place(120, 120);
    doubleClick(canvas.viewport(), place);
    typeText(&canvas, "Survivor");
    pressKey(&canvas, Qt::Key_Return);
    return place;
}

/// Adds a state called Survivor, and stops halfway through dragging it.
bool startEditing() {
    QGraphicsView* canvas = shownCanvas();
    if (!canvas) {
        return false;
    }
    const QPoint place = addSurvivor(*canvas);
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

/// Saves the chart again and again, by turns with and without a state called Survivor.
bool keepSaving() {
    static bool hasEdited = false;
    if (QGraphicsView* canvas = shownCanvas()) {
        if (!std::exchange(hasEdited, true)) {
            addSurvivor(*canvas);
        }
        for (const Qt::Key key : {Qt::Key_S, Qt::Key_Z, Qt::Key_S, Qt::Key_Y}) {
            pressKey(canvas, key, Qt::ControlModifier);
        }
    }
    return false;
}

/// Opens the first example from the menu, and then the manual. Prints what each shows, and quits.
bool openExampleAndManual() {
    QWidget* window = QApplication::activeWindow();
    if (!window) {
        return false;
    }
    const QList<QMenu*> menus = window->findChildren<QMenu*>();
    const auto examples = std::ranges::find(menus, "Open an E&xample", &QMenu::title);
    QAction* example = (*examples)->menuAction();
    while (example && example->menu()) {
        example = example->menu()->actions().value(0);
    }
    if (example) {
        example->trigger();
    }
    pressKey(window, Qt::Key_F1);
    const auto* page = window->findChild<QTextBrowser*>("manualPage");
    std::cout << window->windowTitle().toStdString() << '\n'
              << (page ? page->source().toLocalFile().toStdString() : "no manual") << std::endl;
    QApplication::exit();
    return true;
}

const std::map<QString, bool (*)()> scripts{{"edit", startEditing},
                                            {"restore", restoreAndSave},
                                            {"save", keepSaving},
                                            {"tour", openExampleAndManual}};

} // namespace

/// Works the real program from inside, with input events: `statewick -plugin puppet:edit`, or another of the
/// scripts.
class Puppet : public QGenericPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "puppet.json")

public:
    QObject* create(const QString& /*key*/, const QString& script) override {
        auto* timer = new QTimer;
        timer->setSingleShot(true);
        connect(timer, &QTimer::timeout, timer, [timer, step = scripts.at(script)] {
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
