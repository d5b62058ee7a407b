#include "app/desktop/menus.h"

#include "app/desktop/example_catalogue.h"
#include "app/desktop/main_window.h"
#include "app/desktop/manual/manual_window.h"
#include "app/desktop/menu_filler.h"
#include "app/desktop/preferences.h"
#include "app/desktop/run_commands.h"
#include "app/desktop/search.h"
#include "app/desktop/shortcut_sheet.h"
#include "editor/canvas/canvas.h"
#include "editor/commands/command.h"
#include "editor/document/clipboard.h"
#include "editor/gestures/workbench.h"
#include "editor/theme/icons.h"
#include "editor/widgets/controls.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QMenuBar>

namespace statewick {
namespace {

class MenuBuilder : MenuFiller {
    Q_DECLARE_TR_FUNCTIONS(MenuBuilder)

public:
    explicit MenuBuilder(MainWindow& window) : MenuFiller(window) {}

    void build() {
        addFileMenu();
        addEditMenu();
        addDrawingMenus();
        addViewMenu();
        addRunMenu();
        addWindowMenu();
        addHelpMenu();
    }

private:
    /// A command on the selection, which `isPossible` says can be carried out.
    void addForSelection(const char* id, const QString& text, const Keys& keys, void (OpenFile::*run)(),
                         bool (OpenFile::*isPossible)() const) {
        updateForFile(addForFile(id, text, keys, run), [isPossible](QAction& action, OpenFile& file) {
            action.setEnabled((file.*isPossible)());
        });
    }

    void addFileMenu() {
        m_menu = m_window.menuBar()->addMenu(tr("&File"));
        addAlways("new", tr("&New"), {QKeySequence::New}, &MainWindow::newChart);
        addAlways("new-world", tr("New &World"), {}, &MainWindow::newWorld);
        addAlways("open", tr("&Open…"), {QKeySequence::Open}, &MainWindow::askAndOpen);
        addRecentFiles();
        QMenu* examples = m_menu->addMenu(tr("Open an E&xample"));
        addExampleMenus(*examples, [&window = m_window](const QString& path) { window.openFile(path); });
        examples->setEnabled(!examples->isEmpty());
        m_menu->addSeparator();
        FileCommands& files = m_window.files();
        addForFile("save", tr("&Save"), {QKeySequence::Save}, [&files](OpenFile& file) { files.save(file); });
        addForFile("save-as", tr("Save &As…"), {tr("Ctrl+Shift+S")},
                   [&files](OpenFile& file) { files.saveAs(file); });
        m_menu->addSeparator();
        add("export", tr("&Export for a Game…"), {tr("Ctrl+E")}, [](MainWindow& window) {
            window.files().exportMachine(window.current());
        })->setIconText(tr("Export"));
        add("convert", tr("Export for Another &Tool…"), {},
            [](MainWindow& window) { window.files().exportForAnotherTool(window.current()); });
        add("image", tr("Export a &Picture…"), {tr("Ctrl+Shift+E")},
            [](MainWindow& window) { window.files().exportPicture(window.current()); });
        m_menu->addSeparator();
        needFile(addAlways("close", tr("&Close"), {tr("Ctrl+W")}, &MainWindow::closeCurrent));
        addAlways("quit", tr("&Quit"), {tr("Ctrl+Q")}, &MainWindow::close);
    }

    void addRecentFiles() {
        QMenu* recent = m_menu->addMenu(tr("Open &Recent"));
        QObject::connect(m_menu, &QMenu::aboutToShow, recent, [&window = m_window, recent] {
            recent->clear();
            for (const QString& path : recentFiles()) {
                recent->addAction(withoutMnemonics(QDir::toNativeSeparators(path)), &window,
                                  [&window, path] { window.openFile(path); });
            }
            recent->setEnabled(!recent->isEmpty());
        });
    }

    void addClipboardCommands() {
        const auto addCommand = [this](const char* id, const QString& text, const QKeySequence& keys,
                                       const std::function<void(Document&)>& run) {
            return add(id, text, {keys}, [run](MainWindow& window) { run(window.current().document()); });
        };
        const auto needsStates = [](QAction& action, OpenChart& chart) {
            action.setEnabled(canCopySelection(chart.document()) && !chart.debugger().isLocked());
        };
        update(addCommand("cut", tr("Cu&t"), QKeySequence::Cut, cutSelection), needsStates);
        update(addCommand("copy", tr("&Copy"), QKeySequence::Copy, copySelection), needsStates);
        addPaste();
    }

    /// At the start page it opens another tool's machine.
    void addPaste() {
        QAction* paste = addAlways("paste", tr("&Paste"), {QKeySequence::Paste}, [](MainWindow& window) {
            if (!window.currentFile()) {
                return window.importText(QGuiApplication::clipboard()->text());
            }
            OpenChart& chart = window.current();
            pasteClipboard(chart.document(), chart.canvas()->bench().live.page());
            chart.canvas()->revealSelection();
        });
        QObject::connect(&m_window, &MainWindow::stateChanged, paste, [&window = m_window, paste] {
            const auto* chart = qobject_cast<OpenChart*>(window.currentFile());
            paste->setEnabled(chart ? !chart->isLocked() : !window.currentFile());
        });
    }

    void addEditMenu() {
        m_menu = m_window.menuBar()->addMenu(tr("&Edit"));
        updateForFile(addForFile("undo", tr("&Undo"), {QKeySequence::Undo}, &OpenFile::undo),
                      [](QAction& action, OpenFile& file) {
                          action.setEnabled(file.undoStack().canUndo());
                          action.setText(tr("&Undo %1").arg(withoutMnemonics(file.undoStack().undoText())));
                      });
        updateForFile(addForFile("redo", tr("&Redo"), {tr("Ctrl+Shift+Z"), tr("Ctrl+Y")}, &OpenFile::redo),
                      [](QAction& action, OpenFile& file) {
                          action.setEnabled(file.undoStack().canRedo());
                          action.setText(tr("&Redo %1").arg(withoutMnemonics(file.undoStack().redoText())));
                      });
        m_menu->addSeparator();
        addClipboardCommands();
        addForSelection("duplicate", tr("Dupl&icate"), {tr("Ctrl+D")}, &OpenFile::duplicateSelection,
                        &OpenFile::canDuplicateSelection);
        m_menu->addSeparator();
        addForSelection("rename", tr("Re&name"), {Qt::Key_F2}, &OpenFile::renameSelection,
                        &OpenFile::canRenameSelection);
        addForSelection("remove", tr("&Delete"), {QKeySequence::Delete}, &OpenFile::deleteSelection,
                        &OpenFile::canDeleteSelection);
        add("select-all", tr("Select &All"), {QKeySequence::SelectAll},
            [](MainWindow& window) { window.current().canvas()->selectAll(); });
        m_menu->addSeparator();
        add("find", tr("&Find…"), {QKeySequence::Find}, showFind);
        addCommandsOf(Command::Menu::Edit);
    }

    void addDrawingMenus() {
        m_menu = m_window.menuBar()->addMenu(tr("&Draw"));
        addCommandsOf(Command::Menu::Draw);
        m_menu = m_window.menuBar()->addMenu(tr("&Arrange"));
        addCommandsOf(Command::Menu::Arrange);
    }

    void addCommandsOf(Command::Menu menu) {
        QMenu* const whole = m_menu;
        QString submenu;
        for (const Command& command : allCommands()) {
            if (command.menu != menu) {
                continue;
            }
            if (command.startsSection && !whole->isEmpty()) {
                (command.submenu == submenu ? m_menu : whole)->addSeparator();
            }
            if (command.submenu != std::exchange(submenu, command.submenu)) {
                m_menu = submenu.isEmpty() ? whole : whole->addMenu(submenu);
            }
            QAction* action = add(command.id, command.text, command.keys, [&command](MainWindow& window) {
                command.run(window.current().canvas()->bench());
            });
            action->setIcon(iconOf(command));
            update(action, [&command](QAction& shown, OpenChart& chart) {
                shown.setEnabled(command.isEnabled(chart.canvas()->bench()));
            });
        }
        m_menu = whole;
    }

    void addViewMenu() {
        constexpr double zoomStep = 1.25;
        m_menu = m_window.menuBar()->addMenu(tr("&View"));
        addForFile("zoom-in", tr("Zoom &In"), {tr("Ctrl++"), tr("Ctrl+=")},
                   [](OpenFile& file) { file.zoomBy(zoomStep); });
        addForFile("zoom-out", tr("Zoom &Out"), {tr("Ctrl+-")},
                   [](OpenFile& file) { file.zoomBy(1 / zoomStep); });
        addForFile("fit", tr("&Fit the Chart"), {tr("Ctrl+0")}, &OpenFile::fitAll);
        addCommandsOf(Command::Menu::View);
        m_menu->addSeparator();
        QMenu* const view = m_menu;
        m_menu = view->addMenu(tr("Pa&nels"));
        for (QAction* toggle : m_window.docks().toggles()) {
            m_menu->addAction(toggle);
            needFile(toggle);
        }
        m_menu->addSeparator();
        needFile(addAlways("reset-docks", tr("&Reset the Docks"), {},
                           [](MainWindow& window) { window.docks().reset(); }));
        m_menu = view->addMenu(tr("&Theme"));
        addThemeChoices();
    }

    void addThemeChoices() {
        auto* group = new QActionGroup(m_menu);
        const auto addChoice = [&](const char* id, const QString& text, ThemeChoice choice) {
            QAction* action = addAlways(id, text, {}, [choice](MainWindow&) {
                chooseTheme(choice);
                saveThemeChoice(choice);
            });
            action->setCheckable(true);
            action->setChecked(chosenTheme() == choice);
            group->addAction(action);
        };
        addChoice("theme-system", tr("&System"), ThemeChoice::System);
        addChoice("theme-light", tr("&Light"), ThemeChoice::Light);
        addChoice("theme-dark", tr("&Dark"), ThemeChoice::Dark);
    }

    void addWindowMenu() {
        m_menu = m_window.menuBar()->addMenu(tr("&Window"));
        const auto addSwitch = [this](const char* id, const QString& text, const Keys& keys, int places) {
            updateForFile(
                addAlways(id, text, keys, [places](MainWindow& window) { window.switchTab(places); }),
                [&window = m_window](QAction& action, OpenFile&) {
                    action.setEnabled(window.fileCount() > 1);
                });
        };
        addSwitch("next-tab", tr("&Next Tab"), {tr("Ctrl+Tab"), tr("Ctrl+PgDown")}, 1);
        addSwitch("previous-tab", tr("Pre&vious Tab"), {tr("Ctrl+Shift+Tab"), tr("Ctrl+PgUp")}, -1);
        m_menu->addSeparator();
        addForFile("go-to-canvas", tr("Go to the &Canvas"), {tr("Alt+1")},
                   [](OpenFile& file) { file.page()->setFocus(Qt::ShortcutFocusReason); });
        const auto addPanel = [this](const char* id, const QString& text, const QString& keys,
                                     Docks::Panel panel) {
            updateForFile(
                addAlways(id, text, {keys}, [panel](MainWindow& window) { window.docks().focus(panel); }),
                [panel](QAction& action, OpenFile& file) {
                    action.setEnabled(file.panels().contains(panel));
                });
        };
        addPanel("go-to-outline", tr("Go to the &Outline"), tr("Alt+2"), Docks::Panel::Outline);
        addPanel("go-to-inspector", tr("Go to the &Inspector or Simulator"), tr("Alt+3"), Docks::Panel::Side);
        addPanel("go-to-problems", tr("Go to the &Problems"), tr("Alt+4"), Docks::Panel::Problems);
        addPanel("go-to-log", tr("Go to the Event &Log"), tr("Alt+5"), Docks::Panel::EventLog);
        addPanel("go-to-transitions", tr("Go to the &Transitions"), tr("Alt+6"), Docks::Panel::Transitions);
        addPanel("go-to-timeline", tr("Go to the Ti&meline or Conversations"), tr("Alt+7"),
                 Docks::Panel::Timeline);
        addPanel("go-to-tests", tr("Go to the Te&sts"), tr("Alt+8"), Docks::Panel::Tests);
        addPanel("go-to-verifier", tr("Go to the Veri&fier"), tr("Alt+9"), Docks::Panel::Verifier);
    }

    void addRunMenu() {
        m_menu = m_window.menuBar()->addMenu(tr("&Run"));
        for (const RunCommand& command : runCommands()) {
            if (command.startsSection) {
                m_menu->addSeparator();
            }
            QAction* action = addAlways(command.id, command.text, command.keys, command.run);
            action->setCheckable(command.isChecked != nullptr);
            updateForFile(action, [command](QAction& shown, OpenFile& file) {
                shown.setEnabled(command.isEnabled(file));
                shown.setChecked(command.isChecked && command.isChecked(file));
            });
        }
    }

    void addHelpMenu() {
        m_menu = m_window.menuBar()->addMenu(tr("&Help"));
        addAlways("manual", tr("&Manual"), {Qt::Key_F1}, showManual);
        addAlways("commands", tr("Find a &Command…"), {tr("Ctrl+K")}, showCommandPalette);
        addAlways("shortcuts", tr("&Keys and Gestures"), {tr("Ctrl+/")}, showShortcutSheet);
        addAlways("about", tr("&About Statewick"), {}, [](MainWindow& window) {
            window.files().showMessage(
                tr("About Statewick"),
                tr("Statewick %1, an editor for game state machines, under the MIT licence.\n\n"
                   "It uses Qt (LGPL 3), Graphviz (Eclipse Public License 1.0) and the Inter "
                   "typeface (SIL Open Font License 1.1).")
                    .arg(QApplication::applicationVersion()));
        });
    }
};

} // namespace

void addMenus(MainWindow& window) {
    MenuBuilder(window).build();
}

} // namespace statewick
