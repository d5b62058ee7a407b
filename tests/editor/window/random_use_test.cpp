#include "core/chart/chart_writer.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDockWidget>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTimer>

#include <random>

using namespace statewick;
using namespace statewick::test;

namespace {

/// Clicks, drags and types anywhere in the canvas and the panels.
class RandomUser {
public:
    RandomUser(EditorWindow& editor, unsigned seed) : m_editor(editor), m_random(seed) {
        // Some buttons open a dialog, which would wait for ever.
        QObject::connect(&m_dialogCloser, &QTimer::timeout, [this] {
            if (QWidget* dialog = QApplication::activeModalWidget(); dialog && dialog->close()) {
                m_editor.window().activateWindow();
            }
        });
        m_dialogCloser.start(50);
    }

    void act() {
        QWidget* viewport = m_editor.canvas().viewport();
        const int kind = below(20);
        if (QWidget* popup = QApplication::activePopupWidget()) {
            answerPopup(*popup);
        } else if (kind < 7) {
            useControl();
        } else if (kind < 11) {
            click(viewport, pointOfInterest(), kind == 7 ? Qt::ShiftModifier : Qt::NoModifier);
        } else if (kind < 12) {
            doubleClick(viewport, pointOfInterest());
        } else if (kind < 14) {
            const QPoint from = pointOfInterest();
            drag(viewport, from, pointOfInterest(), kind == 12 ? Qt::ShiftModifier : Qt::NoModifier);
        } else if (kind < 17) {
            const QStringList texts{"go",       "hp", "1",   "hp -= 1", "after 1s",
                                    "[hp > 0]", "'",  "A/B", "in(",     "true"};
            typeText(&m_editor.window(), texts[below(texts.size())]);
        } else {
            const QList<QKeyCombination> keys{Qt::Key_Return,
                                              Qt::Key_Escape,
                                              Qt::Key_Delete,
                                              Qt::Key_F2,
                                              Qt::Key_F5,
                                              Qt::Key_F7,
                                              Qt::SHIFT | Qt::Key_F5,
                                              Qt::CTRL | Qt::Key_Z,
                                              Qt::CTRL | Qt::Key_Y,
                                              Qt::CTRL | Qt::Key_0,
                                              Qt::CTRL | Qt::Key_X,
                                              Qt::CTRL | Qt::Key_V,
                                              Qt::CTRL | Qt::Key_D,
                                              Qt::CTRL | Qt::Key_F,
                                              Qt::Key_F4,
                                              Qt::Key_F8,
                                              Qt::Key_F9,
                                              Qt::SHIFT | Qt::Key_F11,
                                              Qt::CTRL | Qt::Key_F5};
            const QKeyCombination key = keys[below(keys.size())];
            m_editor.shortcut(key.key(), key.keyboardModifiers());
        }
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

private:
    int below(qsizetype limit) { return static_cast<int>(m_random() % std::max<qsizetype>(limit, 1)); }
    QPoint pointIn(const QRect& area) {
        return {area.x() + below(area.width()), area.y() + below(area.height())};
    }

    QPoint pointOfInterest() {
        const ChartIndex& index = m_editor.document().index();
        const auto& transitions = *m_editor.chart().transitions;
        QRect area;
        if (below(2) == 0) {
            area = m_editor.canvas().stateRect(index.state(below(index.tree().size())).id);
        } else if (!transitions.empty() && below(4) > 0) {
            area = m_editor.canvas().labelRect(transitions[below(std::ssize(transitions))]->id);
        }
        const QRect visible = m_editor.canvas().viewport()->rect();
        return pointIn(area.intersects(visible) ? area & visible : visible);
    }

    void answerPopup(QWidget& popup) {
        QWidget* target = popup.focusWidget() ? popup.focusWidget() : &popup;
        for (int presses = below(4); presses > 0; --presses) {
            QTest::keyClick(target, Qt::Key_Down);
        }
        QTest::keyClick(target, below(5) == 0 ? Qt::Key_Escape : Qt::Key_Return);
        showAndActivate(&m_editor.window());
    }

    void useControl() {
        QWidgetList controls;
        for (QDockWidget* dock : m_editor.window().findChildren<QDockWidget*>()) {
            for (QWidget* widget : dock->widget()->findChildren<QWidget*>()) {
                const bool isControl =
                    qobject_cast<QAbstractButton*>(widget) || qobject_cast<QComboBox*>(widget) ||
                    qobject_cast<QPlainTextEdit*>(widget) || qobject_cast<QSpinBox*>(widget) ||
                    qobject_cast<QAbstractItemView*>(widget);
                if (isControl && widget->isVisible()) {
                    controls.append(widget);
                }
            }
        }
        QWidget* control = controls[below(controls.size())];
        const QPoint at = control->mapTo(&m_editor.window(), pointIn(control->rect()));
        if (m_editor.window().childAt(at) == control ||
            control->isAncestorOf(m_editor.window().childAt(at))) {
            click(&m_editor.window(), at);
        }
    }

    EditorWindow& m_editor;
    std::mt19937 m_random;
    QTimer m_dialogCloser;
};

} // namespace

class RandomUseTest : public QObject {
    Q_OBJECT

private slots:
    void whateverIsDoneReopensAndUndoes_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("seed");
        const QStringList names{"boss", "guard", "chop-wood", "storyteller"};
        const int runs =
            std::max(qEnvironmentVariableIntValue("STATEWICK_RANDOM_RUNS"), static_cast<int>(names.size()));
        for (int seed = 0; seed < runs; ++seed) {
            QTest::addRow("%d", seed) << names[seed % names.size()] << seed;
        }
    }

    void whateverIsDoneReopensAndUndoes() {
        QFETCH(QString, name);
        QFETCH(int, seed);
        EditorWindow editor;
        editor.openExample(name.toStdString());
        QGuiApplication::clipboard()->clear();
        const std::string first = writeChart(editor.chart());
        RandomUser user(editor, static_cast<unsigned>(seed));
        for (int step = 0; step < 200; ++step) {
            user.act();
            const std::string saved = writeChart(editor.chart());
            const Result<ChartFile> reopened = readChart(saved);
            QVERIFY2(reopened, saved.c_str());
            QCOMPARE(writeChart(reopened->chart), saved);
        }
        MainWindow::commitTyping();
        QVERIFY(editor.document().undoStack().count() > 0);
        editor.document().undoStack().setIndex(0);
        QCOMPARE(writeChart(editor.chart()), first);
    }
};

STATEWICK_SUITE(RandomUseTest)
#include "random_use_test.moc"
