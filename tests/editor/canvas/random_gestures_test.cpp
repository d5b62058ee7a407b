#include "core/chart/edits/placement_edits.h"
#include "core/layout/auto_layout.h"
#include "editor/commands/command.h"
#include "editor/document/clipboard.h"
#include "editor/gestures/grips.h"
#include "editor/gestures/selection.h"
#include "editor/painting/painting.h"
#include "tests/editor/gestures/drawing_rig.h"
#include "tests/support/suite.h"

#include <QApplication>

#include <algorithm>
#include <random>

using namespace statewick;
using namespace statewick::test;

namespace {

/// The rest need other files or a whole window, or do not draw. Other suites run them.
std::vector<Command> commandsOfALoneCanvas() {
    const QStringList others{"edit-included",    "drop-module", "open-module",    "plan",
                             "find-usages",      "extract",     "extract-action", "layout",
                             "layout-selection", "collapse",    "open-page",      "leave-page",
                             "minimap"};
    std::vector<Command> commands = canvasCommands();
    std::erase_if(commands, [&](const Command& command) { return others.contains(command.id); });
    return commands;
}

/// Uses every gesture, key and command of the canvas, at random.
class RandomDesigner {
public:
    /// `turn` counts the commands taken, so that each run goes on where the last one stopped.
    RandomDesigner(DrawingRig& rig, unsigned seed, std::size_t& turn)
        : m_rig(rig), m_bench(rig.canvas.bench()), m_random(seed), m_turn(turn) {}

    void act() {
        const std::size_t choice = below(21);
        // Duplicates of duplicates would make each step slower, and show nothing new.
        constexpr int mostStates = 30;
        if (m_rig.document.index().tree().size() > mostStates) {
            selectSome();
            m_rig.key(Qt::Key_Delete);
            m_rig.canvas.bench().openPage({});
        } else if (choice < 9) {
            useMouse();
        } else if (choice < 11) {
            dragAGrip();
        } else if (choice < 13) {
            pressAnyKey();
        } else if (choice < 14) {
            selectSome();
            duplicateSelection(m_rig.document);
        } else if (choice < 15) {
            foldOrTurnPage();
        } else {
            runAnyCommand();
        }
        answer();
    }

    /// The ids of the commands that it has run.
    QSet<QString> commandsRun;

private:
    std::size_t below(std::size_t limit) { return m_random() % limit; }

    template <class List>
    auto anyOf(const List& list) {
        return list[below(std::size(list))];
    }

    /// On a state, its handle, a label, a line or a note; or anywhere.
    QPoint anyPoint() {
        const std::vector<ShownElement> shown = shownElements(m_bench);
        const std::size_t choice = below(4);
        if (shown.empty() || choice == 0) {
            const auto x = static_cast<int>(below(m_rig.view()->width()));
            return {x, static_cast<int>(below(m_rig.view()->height()))};
        }
        const auto [element, box] = anyOf(shown);
        if (choice == 1 && element.kind == Element::Kind::State) {
            return connectHandleOn(m_rig.canvas, element.id);
        }
        if (const int position = m_bench.index().positionOf(element.id); choice == 1 && position >= 0) {
            if (const auto& lines = m_bench.drawing().transitions[position].lines; !lines.empty()) {
                const LineShape line = anyOf(lines);
                return m_rig.canvas.mapFromScene(
                    toQt(Rect::between(line.points[0], line.points[1]).centre()));
            }
        }
        return m_rig.canvas.mapFromScene(toQt(box.corner() + Point{16, 12}));
    }

    void dragFrom(QPoint from) {
        const QPoint to = anyPoint();
        const Qt::KeyboardModifiers modifiers[] = {Qt::ShiftModifier, Qt::AltModifier, {}, {}, {}, {}};
        const Qt::KeyboardModifiers held = anyOf(modifiers);
        beginDrag(m_rig.view(), from, to, held);
        if (const std::size_t ending = below(10); ending == 0) {
            m_rig.document.undoStack().undo();
        } else if (ending == 1) {
            m_rig.key(Qt::Key_Escape);
        }
        releaseMouse(m_rig.view(), to, held);
    }

    void useMouse() {
        const QPoint at = anyPoint();
        if (const std::size_t choice = below(9); choice < 6) {
            dragFrom(at);
        } else if (choice < 8) {
            doubleClick(m_rig.view(), at);
        } else {
            click(m_rig.view(), at, Qt::ControlModifier);
        }
    }

    void dragAGrip() {
        selectSome(1);
        if (const std::vector<Grip> grips = shownGrips(m_bench); !grips.empty()) {
            dragFrom(m_rig.canvas.mapFromScene(anyOf(grips).centre));
        }
    }

    void pressAnyKey() {
        const QKeyCombination keys[] = {Qt::Key_Delete,
                                        Qt::Key_Escape,
                                        Qt::Key_Left,
                                        Qt::Key_F2,
                                        Qt::CTRL | Qt::Key_Right,
                                        Qt::ALT | Qt::Key_Down,
                                        Qt::ALT | Qt::SHIFT | Qt::Key_Left};
        const QKeyCombination key = anyOf(keys);
        m_rig.key(key.key(), key.keyboardModifiers());
    }

    void selectSome(std::size_t most = 3) {
        std::vector<ShownElement> shown = shownElements(m_bench);
        std::vector<Element> selection;
        for (std::size_t count = 1 + below(most); count > 0 && !shown.empty(); --count) {
            const auto chosen = shown.begin() + static_cast<std::ptrdiff_t>(below(shown.size()));
            selection.push_back(chosen->element);
            shown.erase(chosen);
        }
        m_rig.document.select(std::move(selection));
    }

    void foldOrTurnPage() {
        const char* const ids[] = {"collapse", "open-page", "leave-page", "leave-page"};
        selectSome();
        if (const Command& command = *findCommand(anyOf(ids)); command.isEnabled(m_bench)) {
            command.run(m_bench);
        }
    }

    /// Takes them in turn, and looks for a selection that the next applies to.
    void runAnyCommand() {
        const Command& command = m_commands[m_turn++ % m_commands.size()];
        for (int attempt = 0; attempt < 200; ++attempt) {
            selectSome();
            if (command.isEnabled(m_bench)) {
                command.run(m_bench);
                commandsRun.insert(command.id);
                return;
            }
        }
    }

    /// Chooses from any list, and fills in any field.
    void answer() {
        while (QWidget* popup = QApplication::activePopupWidget()) {
            for (std::size_t presses = below(4); presses > 0; --presses) {
                pressKey(popup, Qt::Key_Down);
            }
            below(6) == 0 ? m_rig.dismissPopup() : m_rig.pick({});
        }
        while (m_rig.noteField() || m_rig.field()) {
            typeText(m_rig.view(), QString("name%1").arg(below(6)));
            m_rig.key(below(5) == 0 ? Qt::Key_Escape : Qt::Key_Return,
                      m_rig.noteField() ? Qt::ControlModifier : Qt::NoModifier);
        }
    }

    DrawingRig& m_rig;
    Workbench& m_bench;
    std::minstd_rand m_random;
    std::vector<Command> m_commands = commandsOfALoneCanvas();
    std::size_t& m_turn;
};

/// Whether each entry of `layout`, and each id in one, belongs to something that the chart has.
bool hasNoStrayPlacement(const ChartIndex& index) {
    const Placements& layout = index.chart().layout;
    return std::ranges::all_of(layout.ids(), [&](const Id& id) {
        const Placement placement = placementIn(layout, id);
        const auto meetsAState = [&](const Bend& bend) { return index.findState(bend.state) != nullptr; };
        const std::size_t mark = id.find('@');
        const bool isOnAPage = mark != Id::npos && index.findTransition(id.substr(0, mark)) &&
                               index.findState(id.substr(mark + 1));
        return (placement.noteText || index.findState(id) || index.findTransition(id) || isOnAPage) &&
               index.findState(placement.noteParent) && std::ranges::all_of(placement.bends, meetsAState);
    });
}

} // namespace

class RandomGesturesTest : public QObject {
    Q_OBJECT

private slots:
    void theSceneStaysFreshTheFileReopensAndUndoGivesTheFirstBytes() {
        const char* const names[] = {"guard", "mob", "pickup"};
        const int runs = std::max(qEnvironmentVariableIntValue("STATEWICK_RANDOM_RUNS"), 9);
        // Routing costs more the longer a chart has been tangled, so there are many short runs.
        constexpr int steps = 80;
        std::size_t turn = 0;
        QSet<QString> commandsRun;
        int edits = 0;
        for (int run = 0; run < runs; ++run) {
            DrawingRig rig(ChartFile{withFreshLayout(example(names[run % std::size(names)]).chart)});
            RandomDesigner designer(rig, (run + 1) * 7919, turn);
            for (int step = 0; step < steps; ++step) {
                designer.act();
                const QByteArray where = QString("run %1, step %2").arg(run).arg(step).toUtf8();
                // A route whose ends or label had changed would not be kept.
                QVERIFY2(rig.sceneIsRedrawnFrom(rig.canvas.chartScene().drawing()), where);
                QVERIFY2(hasNoStrayPlacement(rig.document.index()), where);
                const std::string saved = writeChart(rig.document.chart());
                const Result<ChartFile> reopened = readChart(saved);
                QVERIFY2(reopened && writeChart(reopened->chart) == saved, where);
                QVERIFY2(reopened->chart.layout == rig.document.chart().layout, where);
                rig.canvas.fitAll();
            }
            edits += rig.document.undoStack().index();
            rig.document.undoStack().setIndex(0);
            QCOMPARE(writeChart(rig.document.chart()), rig.firstBytes);
            QVERIFY2(rig.sceneIsFresh(), qPrintable(QString("run %1").arg(run)));
            QVERIFY(rig.isUntouched());
            commandsRun += designer.commandsRun;
        }
        QVERIFY(edits > runs * steps / 4);
        QStringList neverRun;
        for (const Command& command : commandsOfALoneCanvas()) {
            if (!commandsRun.contains(command.id)) {
                neverRun.append(command.id);
            }
        }
        QCOMPARE(neverRun.join(' '), QString());
    }
};

STATEWICK_SUITE(RandomGesturesTest)
#include "random_gestures_test.moc"
