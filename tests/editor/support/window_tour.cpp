#include "tests/editor/support/window_tour.h"
#include "app/desktop/chart_verifying.h"

#include "app/desktop/balancing.h"
#include "app/desktop/open_balance.h"
#include "app/desktop/open_world.h"
#include "app/desktop/preferences.h"
#include "core/files/write_file.h"
#include "editor/table/transitions_panel.h"
#include "editor/verifier/live_verifier.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"

#include <QApplication>
#include <QTabWidget>
#include <QTest>
#include <QToolButton>

namespace statewick::test {
namespace {

constexpr const char* greekChart =
    "{`statewick`: 2, `name`: `Φρουρός`, `enums`: [{`name`: `Διάθεση`, `values`: [`ήρεμη`]}],"
    "`variants`: [{`name`: `νέος`, `values`: {`όριο`: 1}}],"
    "`variables`: [{`name`: `ζωή`, `type`: `int`, `value`: 3}], `constants`: [{`name`: `όριο`, `value`: 2}],"
    "`events`: [{`name`: `χτύπημα`, `params`: [{`name`: `βλάβη`, `type`: `int`}]}],"
    "`host`: [{`name`: `βλέπει`, `returns`: `bool`}], `guards`: [{`name`: `γερός`, `is`: `ζωή > όριο`}],"
    "`actions`: [{`name`: `πονά`, `do`: `ζωή -= 1`}], `rules`: [{`never`: `ζωή > 9`}],"
    "`states`: [{`name`: `Α`, `states`: [{`name`: `Β`}, {`name`: `Ι`, `kind`: `history`}]},"
    "{`name`: `Γ`, `kind`: `choice`}, {`name`: `Ω`, `kind`: `final`}],"
    "`transitions`: [{`from`: `Β`, `on`: `χτύπημα`, `if`: `γερός`, `do`: `πονά()`, `to`: `Γ`},"
    "{`from`: `Β`, `after`: `500`, `if`: `βλέπει`, `to`: `Ω`}, {`from`: `Γ`, `to`: `Ι`},"
    "{`from`: `*`, `on`: `χτύπημα`, `to`: `Ω`}]}";

constexpr const char* greekWorld =
    "{`statewickWorld`: 1, `note`: `σημείωση`, `templates`: {`είδος`: `χάρτης`}, `agents`: ["
    "{`name`: `πρώτος`, `template`: `είδος`, `at`: [1, 1], `setup`: {`ζωή`: 2}},"
    "{`name`: `άλλος`, `template`: `είδος`, `count`: 2}]}";

constexpr const char* greekBalance =
    "{`statewickBalance`: 1, `chart`: `χάρτης`, `game`: `χάρτης`, `runs`: 3, `limit`: 900, `variants`: "
    "[`νέος`, null], "
    "`sweep`: {`όριο`: [1, 2], `ζωή`: [1, 2]}, `measures`: {`μέτρο`: `ζωή`}}";

/// Finds nothing by its name, since the names may be translated.
class WindowTour {
public:
    explicit WindowTour(const std::function<void(const QString&, QWidget&)>& visit) : m_visit(visit) {}

    void run() {
        const QString path = m_editor.scratchPath("χάρτης");
        if (writeFile(path.toStdString(), withQuotes(greekChart))) {
            qFatal("Cannot write the chart");
        }
        noteRecentFile(path);
        m_editor.shortcut(Qt::Key_N);
        look("an empty chart");
        m_editor.shortcut(Qt::Key_W);
        look("the start page");
        m_editor.window().openFile(path);
        m_editor.problemCodes();
        inspectEverything();
        showTheTuning();
        showTheTable();
        showPopups();
        m_editor.shortcut(Qt::Key_F5, {});
        look("simulating");
        debug();
        visitAWorld();
        visitABalance();
    }

private:
    void look(const QString& mode) { look(mode, m_editor.window()); }

    void look(const QString& mode, QWidget& top) {
        QCoreApplication::processEvents();
        for (QWidget* widget : top.findChildren<QWidget*>() + QWidgetList{&top}) {
            if (widget->isVisible()) {
                m_visit(mode, *widget);
            }
        }
    }

    void inspectEverything() {
        const ChartIndex& index = m_editor.document().index();
        std::vector<Element> elements{Element::rule(0), Element::variant(0)};
        for (StateIndex state = rootState; state < index.tree().size(); ++state) {
            elements.push_back(Element::state(index.state(state).id));
        }
        for (const DeclarationKind kind : declarationKinds) {
            elements.push_back(Element::declaration(kind, 0));
        }
        for (const Shared<Transition>& transition : *index.chart().transitions) {
            elements.push_back(Element::transition(transition->id));
        }
        for (const Element& element : elements) {
            m_editor.document().select({element});
            look("the inspector");
        }
        m_editor.document().select(elements);
        look("the inspector");
        m_editor.document().select({elements.back()});
    }

    void showTheTuning() {
        m_editor.shortcut(Qt::Key_0, Qt::AltModifier);
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_F2, Qt::Key_Escape}) {
            m_editor.shortcut(key, {});
            look("the tuning table");
        }
    }

    void showTheTable() {
        m_editor.shortcut(Qt::Key_6, Qt::AltModifier);
        for (const char* mode : {"typing a state in the table", "typing code in the table"}) {
            m_editor.shortcut(Qt::Key_F2, {});
            look(mode);
            m_editor.shortcut(Qt::Key_Escape, {});
            m_editor.shortcut(Qt::Key_Right, {});
        }
        QWidget* matrix = m_editor.window()
                              .current()
                              .panels()
                              .at(DockPanel::Transitions)
                              .controls->findChildren<QToolButton*>()[1];
        click(matrix, matrix->rect().center());
        look("the matrix");
    }

    void showPopups() {
        m_editor.shortcut(Qt::Key_1, Qt::AltModifier);
        m_editor.shortcut(Qt::Key_F2, {});
        look("typing on the canvas");
        m_editor.shortcut(Qt::Key_Escape, {});
        for (const Qt::Key key : {Qt::Key_F, Qt::Key_K}) {
            m_editor.shortcut(key);
            look("finding");
            m_editor.shortcut(Qt::Key_Escape, {});
            showAndActivate(&m_editor.window());
        }
        m_editor.withDialog([this] { m_editor.shortcut(Qt::Key_Slash); },
                            [this](QWidget& sheet) {
                                look("the shortcut sheet", sheet);
                                sheet.close();
                            });
    }

    void debug() {
        Simulator& simulator = m_editor.window().current().simulator();
        m_editor.document().select({Element::state(idOf(m_editor.chart(), "Β"))});
        m_editor.shortcut(Qt::Key_F9, {});
        simulator.send("χτύπημα");
        look("at a breakpoint");
        m_editor.shortcut(Qt::Key_F11, Qt::ShiftModifier);
        m_editor.shortcut(Qt::Key_7, Qt::AltModifier);
        look("rewound on the timeline");
        m_editor.shortcut(Qt::Key_8, Qt::AltModifier);
        look("the tests");
        m_editor.shortcut(Qt::Key_9, Qt::AltModifier);
        const LiveVerifier& verifier = m_editor.window().current().verifying().verifier();
        if (!QTest::qWaitFor([&verifier] { return verifier.isCurrent(); }, 60'000)) {
            qFatal("The chart was never verified");
        }
        look("the findings");
        m_editor.document().select({Element::state(idOf(m_editor.chart(), "Ω"))});
        m_editor.shortcut(Qt::Key_H, Qt::ControlModifier | Qt::ShiftModifier);
        look("a plan");
    }

    void visitAWorld() {
        const std::string path = m_editor.scratchPath("κόσμος").toStdString();
        if (writeFile(path, withQuotes(greekWorld))) {
            qFatal("Cannot write the world");
        }
        m_editor.window().openFile(QString::fromStdString(path));
        OpenWorld& world = *qobject_cast<OpenWorld*>(m_editor.window().currentFile());
        WorldStage& stage = world.stage();
        stage.check.checkNow(m_editor.window());
        look("a world");
        stage.document.selectTemplate("είδος");
        look("a template");
        stage.document.selectEntry(0);
        look("an agent");
        m_editor.shortcut(Qt::Key_F5, {});
        look("a running world");
        world.page()->commands().openAgent();
        m_editor.shortcut(Qt::Key_7, Qt::AltModifier);
        look("a live chart and the conversations");
        world.deleteSelection();
        look("an agent that is gone");
    }

    void visitABalance() {
        const std::string path = m_editor.scratchPath("ζυγός").toStdString();
        if (writeFile(path, withQuotes(greekBalance))) {
            qFatal("Cannot write the balance");
        }
        m_editor.window().openFile(QString::fromStdString(path));
        OpenBalance& balance = *qobject_cast<OpenBalance*>(m_editor.window().currentFile());
        if (!QTest::qWaitFor(
                [&] { return balance.balance().results().plan && balance.balance().isSettled(); }, 60'000)) {
            qFatal("The balance was never played");
        }
        auto& views = *balance.page()->findChild<QTabWidget*>();
        for (int view = 0; view < views.count(); ++view) {
            views.setCurrentIndex(view);
            look("a balance");
        }
        openRunOf(m_editor.window(), balance, 0, 0);
        look("a run with a stand-in");
    }

    const std::function<void(const QString&, QWidget&)>& m_visit;
    EditorWindow m_editor{EditorWindow::Start::AtStartPage};
};

} // namespace

void tourTheWindow(const std::function<void(const QString& mode, QWidget& widget)>& visit) {
    WindowTour(visit).run();
}

} // namespace statewick::test
