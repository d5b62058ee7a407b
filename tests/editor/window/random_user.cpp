#include "tests/editor/window/random_user.h"

#include "app/desktop/open_balance.h"
#include "app/desktop/open_world.h"
#include "editor/widgets/long_work.h"
#include "tests/editor/support/input.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QDockWidget>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSlider>
#include <QSpinBox>
#include <QTabBar>
#include <QTest>

namespace statewick::test {
namespace {

bool takesClicks(QWidget* widget) {
    return qobject_cast<QAbstractButton*>(widget) || qobject_cast<QComboBox*>(widget) ||
           qobject_cast<QPlainTextEdit*>(widget) || qobject_cast<QLineEdit*>(widget) ||
           qobject_cast<QSpinBox*>(widget) || qobject_cast<QSlider*>(widget) ||
           qobject_cast<QTabBar*>(widget) || qobject_cast<QAbstractItemView*>(widget) ||
           (widget->focusPolicy() & Qt::ClickFocus) != 0;
}

/// These would end the run, hide what it works on, or change what the next run starts with.
bool isLeftAlone(const QAction& action) {
    const QStringList ids{"quit", "close", "new", "new-world", "save", "manual"};
    const QString id = action.objectName();
    return id.isEmpty() || ids.contains(id) || id.startsWith("theme-");
}

} // namespace

RandomUser::RandomUser(EditorWindow& editor, unsigned seed)
    : m_editor(editor), m_window(editor.window()), m_random(seed) {
    // Some buttons open a dialog, which would wait for ever.
    QObject::connect(&m_dialogCloser, &QTimer::timeout, [this] {
        if (QWidget* dialog = QApplication::activeModalWidget();
            dialog && dialog->objectName() != progressDialogName && dialog->close()) {
            m_window.activateWindow();
        }
    });
    m_dialogCloser.start(50);
}

void RandomUser::act() {
    const int kind = below(24);
    if (QWidget* popup = QApplication::activePopupWidget()) {
        answerPopup(*popup);
    } else if (kind < 7) {
        useControl();
    } else if (kind < 15) {
        useSurface();
    } else if (kind < 18) {
        typeSomething();
    } else if (kind < 22) {
        pressAnyShortcut();
    } else {
        takeAnyCommand();
    }
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

int RandomUser::below(qsizetype limit) {
    return static_cast<int>(m_random() % std::max<qsizetype>(limit, 1));
}

QPoint RandomUser::pointIn(const QRect& area) {
    return {area.x() + below(area.width()), area.y() + below(area.height())};
}

QWidget* RandomUser::surface() const {
    if (auto* world = qobject_cast<OpenWorld*>(m_window.currentFile())) {
        return &world->page()->grid();
    }
    if (auto* balance = qobject_cast<OpenBalance*>(m_window.currentFile())) {
        return balance->page();
    }
    return m_editor.canvas().viewport();
}

QRect RandomUser::anyElementOf(OpenChart& chart) {
    const ChartIndex& index = chart.document().index();
    const auto& transitions = *index.chart().transitions;
    if (below(2) == 0) {
        return rectOn(*chart.canvas(), index.state(below(index.tree().size())).id);
    }
    if (!transitions.empty() && below(4) > 0) {
        return rectOn(*chart.canvas(), transitions[below(std::ssize(transitions))]->id);
    }
    return {};
}

QPoint RandomUser::pointOfInterest() {
    QRect area;
    auto* world = qobject_cast<OpenWorld*>(m_window.currentFile());
    if (auto* chart = qobject_cast<OpenChart*>(m_window.currentFile())) {
        area = anyElementOf(*chart);
    } else if (const auto members = world ? std::ssize(world->stage().census().members) : 0;
               members > 0 && below(3) > 0) {
        area = world->page()->grid().frame().tokenRect(world->stage().look(), below(members)).toRect();
    }
    const QRect visible = surface()->rect();
    return pointIn(area.intersects(visible) ? area & visible : visible);
}

void RandomUser::useSurface() {
    QWidget* const target = surface();
    const QPoint at = pointOfInterest();
    const int kind = below(17);
    if (kind < 8) {
        click(target, at, kind < 2 ? Qt::ShiftModifier : Qt::NoModifier);
    } else if (kind < 10) {
        doubleClick(target, at);
    } else if (kind < 14) {
        drag(target, at, pointOfInterest(), kind < 12 ? Qt::ShiftModifier : Qt::NoModifier);
    } else if (kind < 15) {
        turnWheel(target, at, below(5) - 2);
    } else {
        QContextMenuEvent event(QContextMenuEvent::Mouse, at, target->mapToGlobal(at));
        QCoreApplication::sendEvent(target, &event);
    }
}

void RandomUser::useControl() {
    QWidgetList areas{m_window.currentFile()->page()};
    if (const auto* runnable = qobject_cast<RunnableFile*>(m_window.currentFile())) {
        areas.append(runnable->banner());
    }
    for (QDockWidget* dock : m_window.findChildren<QDockWidget*>()) {
        areas.append(dock->widget());
    }
    QWidgetList controls;
    for (QWidget* area : areas) {
        for (QWidget* widget : area->findChildren<QWidget*>()) {
            if (widget->isVisible() && takesClicks(widget)) {
                controls.append(widget);
            }
        }
    }
    if (controls.isEmpty()) {
        return;
    }
    QWidget* control = controls[below(controls.size())];
    const QPoint at = control->mapTo(&m_window, pointIn(control->rect()));
    if (m_window.childAt(at) == control || control->isAncestorOf(m_window.childAt(at))) {
        below(8) == 0 ? doubleClick(&m_window, at) : click(&m_window, at);
    }
}

void RandomUser::typeSomething() {
    const QStringList texts{"go", "hp", "1", "hp -= 1", "after 1s", "[hp > 0]", "'", "A/B", "in(", "true"};
    typeText(&m_window, texts[below(texts.size())]);
}

void RandomUser::pressAnyShortcut() {
    const QList<QKeyCombination> keys{Qt::Key_Return,
                                      Qt::Key_Escape,
                                      Qt::Key_Delete,
                                      Qt::Key_Left,
                                      Qt::Key_Down,
                                      Qt::Key_F2,
                                      Qt::Key_F4,
                                      Qt::Key_F5,
                                      Qt::Key_F7,
                                      Qt::Key_F8,
                                      Qt::Key_F9,
                                      Qt::SHIFT | Qt::Key_F5,
                                      Qt::CTRL | Qt::Key_F5,
                                      Qt::SHIFT | Qt::Key_F11,
                                      Qt::CTRL | Qt::Key_Z,
                                      Qt::CTRL | Qt::Key_Y,
                                      Qt::CTRL | Qt::Key_0,
                                      Qt::CTRL | Qt::Key_X,
                                      Qt::CTRL | Qt::Key_V,
                                      Qt::CTRL | Qt::Key_D,
                                      Qt::CTRL | Qt::Key_F,
                                      Qt::CTRL | Qt::Key_Tab};
    const QKeyCombination key = keys[below(keys.size())];
    m_editor.shortcut(key.key(), key.keyboardModifiers());
}

void RandomUser::takeAnyCommand() {
    QList<QAction*> actions = m_window.findChildren<QAction*>();
    actions.removeIf([](const QAction* action) { return !action->isEnabled() || isLeftAlone(*action); });
    actions[below(actions.size())]->trigger();
    // Some commands open a window that is not modal, and it would get the keys.
    QWidget* const front = QApplication::activeWindow();
    if (front != &m_window && !QApplication::activePopupWidget()) {
        showAndActivate(&m_window);
    }
}

void RandomUser::answerPopup(QWidget& popup) {
    QWidget* target = popup.focusWidget() ? popup.focusWidget() : &popup;
    for (int presses = below(6); presses > 0; --presses) {
        QTest::keyClick(target, Qt::Key_Down);
    }
    QTest::keyClick(target, below(5) == 0 ? Qt::Key_Escape : Qt::Key_Return);
    showAndActivate(&m_window);
}

} // namespace statewick::test
