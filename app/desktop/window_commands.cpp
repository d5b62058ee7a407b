#include "app/desktop/window_commands.h"

#include "app/desktop/balancing.h"
#include "app/desktop/chart_comparing.h"
#include "app/desktop/chart_verifying.h"
#include "app/desktop/disk_follower.h"
#include "app/desktop/example_catalogue.h"
#include "app/desktop/main_window.h"
#include "app/desktop/manual/manual_window.h"
#include "app/desktop/preferences.h"
#include "app/desktop/search.h"
#include "app/desktop/shortcut_sheet.h"
#include "editor/canvas/canvas.h"
#include "editor/debugger/simulator.h"
#include "editor/document/clipboard.h"
#include "editor/gestures/workbench.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QMenu>

namespace statewick {
namespace {

bool isSimulating(RunnableFile& file) {
    return file.runControl().isOn();
}

void addRecentFiles(MainWindow& window, QMenu& fileMenu, const QString& title) {
    QMenu* recent = fileMenu.addMenu(title);
    QObject::connect(&fileMenu, &QMenu::aboutToShow, recent, [&window, recent] {
        recent->clear();
        for (const QString& path : recentFiles()) {
            recent->addAction(withoutMnemonics(QDir::toNativeSeparators(path)), &window,
                              [&window, path] { window.openFile(path); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
}

/// At the start page it opens another tool's machine.
void pasteIntoWindow(MainWindow& window) {
    if (!window.currentFile()) {
        return window.importText(QGuiApplication::clipboard()->text());
    }
    OpenChart& chart = window.current();
    pasteClipboard(chart.document(), chart.canvas()->bench().live.page());
    chart.canvas()->revealSelection();
}

void startAtSelection(MainWindow& window, OpenChart& chart) {
    // Starting clears the selection.
    const std::vector<Element> selection = chart.document().selection();
    if (!chart.simulator().watched()) {
        window.setSimulating(true);
    }
    if (isSimulating(chart)) {
        chart.document().select(selection);
        chart.debugger().startHere();
    }
}

/// Null if there is none.
RunControl* shownRun(MainWindow& window) {
    auto* file = qobject_cast<RunnableFile*>(window.currentFile());
    return file && file->runControl().isOn() ? &file->runControl() : nullptr;
}

void playOrPause(MainWindow& window) {
    if (RunControl* run = shownRun(window)) {
        return run->playOrPause();
    }
    window.gameLink().setPaused(!window.gameLink().isPaused());
}

/// The commands outlive it, so each takes what it needs of the window by reference, and not `this`.
class WindowCommands : public CommandList {
    Q_DECLARE_TR_FUNCTIONS(WindowCommands)

public:
    explicit WindowCommands(MainWindow& window) : m_window(window), m_files(window.files()) {
        addFileMenu();
        addEditMenu();
        for (const Command::Menu menu : {Command::Menu::Draw, Command::Menu::Arrange}) {
            enterMenu(menu);
            addCanvasCommands();
        }
        addViewMenu();
        addModes();
        addRunCommands();
        addProjectMenu();
        addWindowMenu();
        addHelpMenu();
    }

private:
    void addFileMenu() {
        enterMenu(Command::Menu::File);
        add<MainWindow>("new", tr("&New"), {QKeySequence::New}, &MainWindow::newChart);
        add<MainWindow>("new-world", tr("New &World"), {}, &MainWindow::newWorld);
        add<MainWindow>("open", tr("&Open…"), {QKeySequence::Open}, &MainWindow::askAndOpen);
        addEntries([&window = m_window](QMenu& menu) {
            addRecentFiles(window, menu, tr("Open &Recent"));
            QMenu* examples = menu.addMenu(tr("Open an E&xample"));
            addExampleMenus(*examples, std::bind_front(&MainWindow::openFile, &window));
            examples->setEnabled(!examples->isEmpty());
        });
        addSeparator();
        add<OpenFile>("save", tr("&Save"), {QKeySequence::Save},
                      std::bind_front(&FileCommands::save, &m_files));
        add<OpenFile>("save-as", tr("Save &As…"), {tr("Ctrl+Shift+S")},
                      std::bind_front(&FileCommands::saveAs, &m_files));
        addSeparator();
        add<OpenChart>("export", tr("&Export for a Game…"), {tr("Ctrl+E")},
                       std::bind_front(&FileCommands::exportMachine, &m_files));
        add<OpenChart>("convert", tr("Export for Another &Tool…"), {},
                       std::bind_front(&FileCommands::exportForAnotherTool, &m_files));
        add<OpenChart>("image", tr("Export a &Picture…"), {tr("Ctrl+Shift+E")},
                       std::bind_front(&FileCommands::exportPicture, &m_files));
        addSeparator();
        add<MainWindow>("close", tr("&Close"), {tr("Ctrl+W")}, &MainWindow::closeCurrent,
                        &MainWindow::currentFile);
        add<MainWindow>("quit", tr("&Quit"), {tr("Ctrl+Q")}, &MainWindow::close);
    }

    /// It takes an edit to several files where that is next, and else a step of the current tab's own.
    void addHistoryStep(bool isUndo) {
        const auto labelOfProject = [isUndo](MainWindow& window) {
            return isUndo ? window.project().history().undoLabel() : window.project().history().redoLabel();
        };
        const auto run = [=](MainWindow& window) {
            if (!labelOfProject(window).isEmpty()) {
                return isUndo ? window.project().history().undo() : window.project().history().redo();
            }
            isUndo ? window.currentFile()->document().undo() : window.currentFile()->document().redo();
        };
        const auto isPossible = [=](MainWindow& window) {
            const QUndoStack* own =
                window.currentFile() ? &window.currentFile()->document().undoStack() : nullptr;
            return !labelOfProject(window).isEmpty() || (own && (isUndo ? own->canUndo() : own->canRedo()));
        };
        Command& command =
            isUndo
                ? add<MainWindow>("undo", tr("&Undo"), {QKeySequence::Undo}, run, isPossible)
                : add<MainWindow>("redo", tr("&Redo"), {tr("Ctrl+Shift+Z"), tr("Ctrl+Y")}, run, isPossible);
        command.currentText = [=, &window = m_window] {
            QString label = labelOfProject(window);
            if (label.isEmpty()) {
                const QUndoStack& own = window.currentFile()->document().undoStack();
                label = isUndo ? own.undoText() : own.redoText();
            }
            return (isUndo ? tr("&Undo %1") : tr("&Redo %1")).arg(withoutMnemonics(label));
        };
    }

    void addEditMenu() {
        enterMenu(Command::Menu::Edit);
        addHistoryStep(true);
        addHistoryStep(false);
        addSeparator();
        add<OpenChart>(
            "cut", tr("Cu&t"), {QKeySequence::Cut}, [](OpenChart& chart) { cutSelection(chart.document()); },
            &OpenChart::canDuplicateSelection);
        add<OpenChart>(
            "copy", tr("&Copy"), {QKeySequence::Copy},
            [](OpenChart& chart) { copySelection(chart.document()); }, &OpenChart::canDuplicateSelection);
        add<MainWindow>("paste", tr("&Paste"), {QKeySequence::Paste}, pasteIntoWindow,
                        [](MainWindow& window) {
                            const auto* chart = qobject_cast<OpenChart*>(window.currentFile());
                            return chart ? !chart->isLocked() : !window.currentFile();
                        });
        add<OpenFile>("duplicate", tr("Dupl&icate"), {tr("Ctrl+D")}, &OpenFile::duplicateSelection,
                      &OpenFile::canDuplicateSelection);
        addSeparator();
        add<OpenFile>("rename", tr("Re&name"), {Qt::Key_F2}, &OpenFile::renameSelection,
                      &OpenFile::canRenameSelection);
        add<OpenFile>("remove", tr("&Delete"), {QKeySequence::Delete}, &OpenFile::deleteSelection,
                      &OpenFile::canDeleteSelection);
        add<OpenChart>("select-all", tr("Select &All"), {QKeySequence::SelectAll},
                       [](OpenChart& chart) { chart.canvas()->selectAll(); });
        addSeparator();
        add<OpenChart>("find", tr("&Find…"), {QKeySequence::Find},
                       [&window = m_window](OpenChart&) { showFind(window); });
        addCanvasCommands();
    }

    void addViewMenu() {
        constexpr double zoomStep = 1.25;
        enterMenu(Command::Menu::View);
        add<OpenFile>("zoom-in", tr("Zoom &In"), {tr("Ctrl++"), tr("Ctrl+=")},
                      [](OpenFile& file) { file.zoomBy(zoomStep); });
        add<OpenFile>("zoom-out", tr("Zoom &Out"), {tr("Ctrl+-")},
                      [](OpenFile& file) { file.zoomBy(1 / zoomStep); });
        add<OpenFile>("fit", tr("&Fit the Chart"), {tr("Ctrl+0")}, &OpenFile::fitAll);
        addCanvasCommands();
        addSeparator();
        add<OpenFile>("canvas-alone", tr("Canvas Onl&y"), {Qt::Key_F12},
                      [&docks = m_window.docks()](OpenFile&) { docks.toggleCanvasAlone(); })
            .isChecked = [&docks = m_window.docks()] { return docks.isCanvasAlone(); };
        enterSubmenu(tr("Pa&nels"));
        addEntries([&window = m_window](QMenu& menu) {
            for (QAction* toggle : window.docks().toggles()) {
                menu.addAction(toggle);
                QObject::connect(&window, &MainWindow::stateChanged, toggle,
                                 [&window, toggle] { toggle->setEnabled(window.currentFile()); });
            }
        });
        addSeparator();
        add<MainWindow>(
            "reset-docks", tr("&Reset the Docks"), {}, [](MainWindow& window) { window.docks().reset(); },
            &MainWindow::currentFile);
        enterSubmenu(tr("&Theme"));
        addTheme("theme-system", tr("&System"), ThemeChoice::System);
        addTheme("theme-light", tr("&Light"), ThemeChoice::Light);
        addTheme("theme-dark", tr("&Dark"), ThemeChoice::Dark);
    }

    void addTheme(const char* id, const QString& text, ThemeChoice choice) {
        add<MainWindow>(id, text, {}, [choice](MainWindow&) {
            chooseTheme(choice);
            saveThemeChoice(choice);
        }).isChecked = [choice] { return chosenTheme() == choice; };
    }

    std::function<bool()> whileFile(bool (*holds)(RunnableFile&)) {
        return [&window = m_window, holds] {
            auto* file = qobject_cast<RunnableFile*>(window.currentFile());
            return file && holds(*file);
        };
    }

    void addModes() {
        enterMenu(Command::Menu::Run);
        const auto unlessListening = [&link = m_window.gameLink()](const std::function<bool()>& holds) {
            return [&link, holds] { return !link.isOn() && holds(); };
        };
        add<MainWindow>(
            "design", tr("&Design"), {tr("Shift+F5")},
            [](MainWindow& window) { window.setSimulating(false); },
            [](MainWindow& window) {
                return window.gameLink().isOn() || qobject_cast<RunnableFile*>(window.currentFile());
            })
            .isChecked = unlessListening(whileFile([](RunnableFile& file) { return !isSimulating(file); }));
        add<RunnableFile>("simulate", tr("&Simulate"), {Qt::Key_F5}, [&window = m_window](RunnableFile&) {
            window.setSimulating(true);
        }).isChecked = unlessListening(whileFile(isSimulating));
        add<MainWindow>("game", tr("&Game"), {tr("Ctrl+Shift+F5")}, [](MainWindow& window) {
            if (!window.gameLink().isOn()) {
                window.setListening(true);
            }
        }).isChecked = [&link = m_window.gameLink()] { return link.isOn(); };
        add<RunnableFile>(
            "edit-running", tr("&Edit While Running"), {Qt::Key_F4},
            [](RunnableFile& file) { file.sidePanel().setEditing(file.isLocked()); }, isSimulating)
            .isChecked = whileFile([](RunnableFile& file) { return isSimulating(file) && !file.isLocked(); });
    }

    void addRunCommands() {
        addSeparator();
        add<MainWindow>("play", tr("&Play or Pause"), {Qt::Key_F6}, playOrPause,
                        [](MainWindow& window) { return shownRun(window) || window.gameLink().isOn(); });
        add<RunControl>(
            "autoplay", tr("&Autoplay or Pause"), {tr("Shift+F6")},
            [](RunControl& run) { run.toggleDrive(RunControl::Drive::Autoplaying); }, &RunControl::isOwn);
        add<RunControl>("next-timer", tr("Skip to the &Next Timer"), {Qt::Key_F7},
                        &RunControl::waitForNextTimer, &RunControl::isOwn);
        add<RunControl>("restart", tr("&Restart"), {tr("Ctrl+R")}, &RunControl::restart, &RunControl::isOwn);
        addSeparator();
        add<RunnableFile>("breakpoint", tr("&Toggle a Breakpoint"), {Qt::Key_F9},
                          &RunnableFile::toggleBreakpoint, &RunnableFile::canToggleBreakpoint);
        add<RunControl>("continue", tr("&Continue"), {Qt::Key_F8}, &RunControl::carryOn, &RunControl::isOn);
        add<RunControl>("step-forward", tr("One Microstep or Round &Forward"), {Qt::Key_F11},
                        &RunControl::stepForward, &RunControl::isOn);
        add<RunControl>("step-back", tr("One Microstep or Round &Back"), {tr("Shift+F11")},
                        &RunControl::stepBack, &RunControl::isOn);
        add<OpenChart>("start-here", tr("Start &Here"), {tr("Ctrl+F5")},
                       std::bind_front(startAtSelection, std::ref(m_window)),
                       [](OpenChart& chart) { return chart.debugger().canStartHere(); });
        addSeparator();
        add<RunnableFile>("record", tr("Rec&ord as a Scenario…"), {tr("Ctrl+Shift+R")},
                          std::bind_front(&FileCommands::recordScenario, &m_files), isSimulating);
        add<OpenChart>(
            "shorten", tr("Shorten the R&un"), {}, [](OpenChart& chart) { chart.debugger().shortenRun(); },
            isSimulating);
        add<RunnableFile>("save-log", tr("Save the Event &Log…"), {},
                          std::bind_front(&FileCommands::saveLog, &m_files), isSimulating);
        addSeparator();
        add<OpenChart>("verify", tr("&Verify"), {tr("Ctrl+Shift+V")},
                       [](OpenChart& chart) { chart.verifying().verify(); });
        add<RunnableFile>("balance", tr("Balance over &Many Runs"), {tr("Ctrl+Shift+B")},
                          std::bind_front(balanceFile, std::ref(m_window)));
    }

    void addProjectMenu() {
        enterMenu(Command::Menu::Project);
        ProjectCommands& project = m_window.project();
        const auto hasFile = [](OpenFile& file) { return !file.document().path().empty(); };
        add<MainWindow>("project", tr("&Show the Project"), {tr("Ctrl+Shift+P")}, [&project](MainWindow&) {
            project.toggle();
        }).isChecked = [&project] { return project.isShown(); };
        add<MainWindow>("open-folder", tr("&Open a Folder…"), {},
                        [&project](MainWindow&) { project.askForFolder(); });
        add<MainWindow>("make-project", tr("Make a Folder a &Project…"), {},
                        [&project](MainWindow&) { project.askForNewProject(); });
        addSeparator();
        add<MainWindow>("search-project", tr("&Find in All Files"), {tr("Ctrl+Shift+F")},
                        [&project](MainWindow&) { project.search(); });
        add<OpenChart>("project-usages", tr("Find &Usages in All Files"), {},
                       std::bind_front(&ProjectCommands::findUsages, &project),
                       &ProjectCommands::canRenameSelection);
        add<OpenChart>("project-rename", tr("&Rename Across Files…"), {tr("Shift+F2")},
                       std::bind_front(&ProjectCommands::renameSelection, &project), [](OpenChart& chart) {
                           return ProjectCommands::canRenameSelection(chart) && !chart.needsName();
                       });
        add<OpenFile>(
            "move-file", tr("&Move or Rename This File…"), {},
            [&project](OpenFile& file) { project.moveFile(toQString(file.document().path())); },
            [](OpenFile& file) { return !file.needsName(); });
        addSeparator();
        add<OpenChart>("compare", tr("&Compare with a File…"), {},
                       std::bind_front(compareWithFile, std::ref(m_window)));
        add<OpenChart>("compare-git", tr("Compare with a &Git Revision…"), {},
                       std::bind_front(compareWithRevision, std::ref(m_window)), hasFile);
        add<OpenFile>(
            "resolve", tr("Resol&ve the Conflicts…"), {},
            [](OpenFile& file) { file.diskFollower().offerToResolve(); },
            [](OpenFile& file) { return file.diskFollower().hasConflicts(); });
    }

    void addWindowMenu() {
        enterMenu(Command::Menu::Window);
        const auto hasTabs = [](MainWindow& window) { return window.fileCount() > 1; };
        add<MainWindow>(
            "next-tab", tr("&Next Tab"), {tr("Ctrl+Tab"), tr("Ctrl+PgDown")},
            [](MainWindow& window) { window.switchTab(1); }, hasTabs);
        add<MainWindow>(
            "previous-tab", tr("Pre&vious Tab"), {tr("Ctrl+Shift+Tab"), tr("Ctrl+PgUp")},
            [](MainWindow& window) { window.switchTab(-1); }, hasTabs);
        addSeparator();
        add<OpenFile>("go-to-canvas", tr("Go to the &Canvas"), {tr("Alt+1")},
                      [](OpenFile& file) { file.page()->setFocus(Qt::ShortcutFocusReason); });
        addPanel("go-to-outline", tr("Go to the &Outline"), tr("Alt+2"), DockPanel::Outline);
        addPanel("go-to-inspector", tr("Go to the &Inspector or Simulator"), tr("Alt+3"), DockPanel::Side);
        addPanel("go-to-problems", tr("Go to the &Problems"), tr("Alt+4"), DockPanel::Problems);
        addPanel("go-to-log", tr("Go to the Event &Log"), tr("Alt+5"), DockPanel::EventLog);
        addPanel("go-to-transitions", tr("Go to the &Transitions"), tr("Alt+6"), DockPanel::Transitions);
        addPanel("go-to-timeline", tr("Go to the Ti&meline or Conversations"), tr("Alt+7"),
                 DockPanel::Timeline);
        addPanel("go-to-tests", tr("Go to the Te&sts"), tr("Alt+8"), DockPanel::Tests);
        addPanel("go-to-verifier", tr("Go to the Veri&fier"), tr("Alt+9"), DockPanel::Verifier);
        addPanel("go-to-tuning", tr("Go to the T&uning Table"), tr("Alt+0"), DockPanel::Tuning);
    }

    void addPanel(const char* id, const QString& text, const QString& keys, DockPanel panel) {
        add<OpenFile>(
            id, text, {keys}, [&docks = m_window.docks(), panel](OpenFile&) { docks.focus(panel); },
            [panel](OpenFile& file) { return file.panels().contains(panel); });
    }

    void addHelpMenu() {
        enterMenu(Command::Menu::Help);
        add<MainWindow>("manual", tr("&Manual"), {Qt::Key_F1}, showManual);
        add<MainWindow>("commands", tr("Find a &Command…"), {tr("Ctrl+K")}, showCommandPalette);
        add<MainWindow>("shortcuts", tr("&Keys and Gestures"), {tr("Ctrl+/")}, showShortcutSheet);
        add<MainWindow>("about", tr("&About Statewick"), {}, [](MainWindow& window) {
            window.files().showMessage(
                tr("About Statewick"),
                tr("Statewick %1, an editor for game state machines, under the MIT licence.\n\n"
                   "It uses Qt (LGPL 3), Graphviz (Eclipse Public License 1.0) and the Inter "
                   "typeface (SIL Open Font License 1.1).")
                    .arg(QApplication::applicationVersion()));
        });
    }

    MainWindow& m_window;
    FileCommands& m_files;
};

} // namespace

std::vector<Command> windowCommands(MainWindow& window) {
    return WindowCommands(window).take();
}

} // namespace statewick
