#include "app/desktop/menus.h"

#include "app/desktop/main_window.h"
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
#include <QDir>
#include <QMenuBar>

namespace statewick {
namespace {

class MenuBuilder {
    Q_DECLARE_TR_FUNCTIONS(MenuBuilder)

public:
    explicit MenuBuilder(MainWindow& window) : m_window(window) {}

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
    using Keys = QList<QKeySequence>;
    using Run = std::function<void(MainWindow&)>;

    /// The id also names the icon, if there is one.
    QAction* addAlways(const char* id, const QString& text, const Keys& keys, const Run& run) {
        QAction* action = m_menu->addAction(icon(id), text);
        action->setObjectName(id);
        action->setShortcuts(keys);
        action->setData(text);
        if (!keys.isEmpty()) {
            action->setToolTip(
                tr("%1 (%2)").arg(action->iconText(), keys.front().toString(QKeySequence::NativeText)));
        }
        QObject::connect(action, &QAction::triggered, &m_window, [&window = m_window, run] {
            MainWindow::commitTyping();
            run(window);
        });
        return action;
    }

    /// A command that needs a chart.
    QAction* add(const char* id, const QString& text, const Keys& keys, const Run& run) {
        QAction* action = addAlways(id, text, keys, run);
        needChart(action);
        return action;
    }

    void needChart(QAction* action) {
        QObject::connect(&m_window, &MainWindow::stateChanged, action,
                         [&window = m_window, action] { action->setEnabled(window.chartCount() > 0); });
    }

    /// While there is a chart, `refresh` has the last word on the action.
    void update(QAction* action, const std::function<void(QAction&, OpenChart&)>& refresh) {
        QObject::disconnect(&m_window, &MainWindow::stateChanged, action, nullptr);
        const auto follow = [&window = m_window, action, refresh] {
            if (window.chartCount() > 0) {
                return refresh(*action, window.current());
            }
            action->setText(action->data().toString());
            action->setChecked(false);
            action->setEnabled(false);
        };
        QObject::connect(&m_window, &MainWindow::stateChanged, action, follow);
    }

    void addFileMenu() {
        m_menu = m_window.menuBar()->addMenu(tr("&File"));
        addAlways("new", tr("&New"), {QKeySequence::New}, &MainWindow::newChart);
        addAlways("open", tr("&Open…"), {QKeySequence::Open}, &MainWindow::askAndOpen);
        addRecentFiles();
        QMenu* examples = m_menu->addMenu(tr("Open an E&xample"));
        for (const QFileInfo& file : exampleFiles()) {
            examples->addAction(withoutMnemonics(file.baseName()), &m_window,
                                [&window = m_window, file] { window.openFile(file.filePath()); });
        }
        examples->setEnabled(!examples->isEmpty());
        m_menu->addSeparator();
        add("save", tr("&Save"), {QKeySequence::Save},
            [](MainWindow& window) { window.files().save(window.current()); });
        add("save-as", tr("Save &As…"), {tr("Ctrl+Shift+S")},
            [](MainWindow& window) { window.files().saveAs(window.current()); });
        m_menu->addSeparator();
        add("export", tr("&Export for a Game…"), {tr("Ctrl+E")}, [](MainWindow& window) {
            window.files().exportMachine(window.current());
        })->setIconText(tr("Export"));
        add("image", tr("Export a &Picture…"), {tr("Ctrl+Shift+E")},
            [](MainWindow& window) { window.files().exportPicture(window.current()); });
        m_menu->addSeparator();
        add("close", tr("&Close"), {tr("Ctrl+W")}, &MainWindow::closeCurrent);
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
            return add(id, text, {keys}, [run](MainWindow& window) {
                run(window.current().document());
                const std::vector<Element>& selection = window.current().document().selection();
                if (!selection.empty()) {
                    window.current().canvas()->reveal(selection.front());
                }
            });
        };
        const auto needsStates = [](QAction& action, OpenChart& chart) {
            action.setEnabled(canCopySelection(chart.document()) && !chart.debugger().isLocked());
        };
        const auto paste = [&window = m_window](Document& document) {
            pasteClipboard(document, window.current().canvas()->bench().live.page());
        };
        update(addCommand("cut", tr("Cu&t"), QKeySequence::Cut, cutSelection), needsStates);
        update(addCommand("copy", tr("&Copy"), QKeySequence::Copy, copySelection), needsStates);
        update(addCommand("paste", tr("&Paste"), QKeySequence::Paste, paste),
               [](QAction& action, OpenChart& chart) { action.setEnabled(!chart.debugger().isLocked()); });
        update(addCommand("duplicate", tr("Dupl&icate"), tr("Ctrl+D"), duplicateSelection), needsStates);
    }

    void addEditMenu() {
        m_menu = m_window.menuBar()->addMenu(tr("&Edit"));
        QAction* undo = add("undo", tr("&Undo"), {QKeySequence::Undo},
                            [](MainWindow& window) { window.current().document().undo(); });
        update(undo, [](QAction& action, OpenChart& chart) {
            action.setEnabled(chart.document().undoStack().canUndo());
            action.setText(tr("&Undo %1").arg(withoutMnemonics(chart.document().undoStack().undoText())));
        });
        QAction* redo = add("redo", tr("&Redo"), {tr("Ctrl+Shift+Z"), tr("Ctrl+Y")},
                            [](MainWindow& window) { window.current().document().redo(); });
        update(redo, [](QAction& action, OpenChart& chart) {
            action.setEnabled(chart.document().undoStack().canRedo());
            action.setText(tr("&Redo %1").arg(withoutMnemonics(chart.document().undoStack().redoText())));
        });
        m_menu->addSeparator();
        addClipboardCommands();
        m_menu->addSeparator();
        const auto needsSelection = [](QAction& action, OpenChart& chart) {
            action.setEnabled(!chart.document().selection().empty() && !chart.debugger().isLocked());
        };
        update(add("rename", tr("Re&name"), {Qt::Key_F2},
                   [](MainWindow& window) { window.current().renameSelection(); }),
               needsSelection);
        update(add("remove", tr("&Delete"), {QKeySequence::Delete},
                   [](MainWindow& window) { window.current().deleteSelection(); }),
               needsSelection);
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
        add("zoom-in", tr("Zoom &In"), {tr("Ctrl++"), tr("Ctrl+=")},
            [](MainWindow& window) { window.current().canvas()->zoomBy(zoomStep); });
        add("zoom-out", tr("Zoom &Out"), {tr("Ctrl+-")},
            [](MainWindow& window) { window.current().canvas()->zoomBy(1 / zoomStep); });
        add("fit", tr("&Fit the Chart"), {tr("Ctrl+0")},
            [](MainWindow& window) { window.current().canvas()->fitAll(); });
        addCommandsOf(Command::Menu::View);
        m_menu->addSeparator();
        QMenu* const view = m_menu;
        m_menu = view->addMenu(tr("Pa&nels"));
        for (QAction* toggle : m_window.docks().toggles()) {
            m_menu->addAction(toggle);
            needChart(toggle);
        }
        m_menu->addSeparator();
        add("reset-docks", tr("&Reset the Docks"), {}, [](MainWindow& window) { window.docks().reset(); });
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
        const auto needsTwoCharts = [&window = m_window](QAction& action, OpenChart&) {
            action.setEnabled(window.chartCount() > 1);
        };
        update(add("next-tab", tr("&Next Chart"), {tr("Ctrl+Tab"), tr("Ctrl+PgDown")},
                   [](MainWindow& window) { window.switchTab(1); }),
               needsTwoCharts);
        update(add("previous-tab", tr("Pre&vious Chart"), {tr("Ctrl+Shift+Tab"), tr("Ctrl+PgUp")},
                   [](MainWindow& window) { window.switchTab(-1); }),
               needsTwoCharts);
        m_menu->addSeparator();
        add("go-to-canvas", tr("Go to the &Canvas"), {tr("Alt+1")},
            [](MainWindow& window) { window.current().canvas()->setFocus(Qt::ShortcutFocusReason); });
        const auto addPanel = [this](const char* id, const QString& text, const QString& keys,
                                     Docks::Panel panel) {
            add(id, text, {keys}, [panel](MainWindow& window) { window.docks().focus(panel); });
        };
        addPanel("go-to-outline", tr("Go to the &Outline"), tr("Alt+2"), Docks::Panel::Outline);
        addPanel("go-to-inspector", tr("Go to the &Inspector or Simulator"), tr("Alt+3"), Docks::Panel::Side);
        addPanel("go-to-problems", tr("Go to the &Problems"), tr("Alt+4"), Docks::Panel::Problems);
        addPanel("go-to-log", tr("Go to the Event &Log"), tr("Alt+5"), Docks::Panel::EventLog);
        addPanel("go-to-transitions", tr("Go to the &Transitions"), tr("Alt+6"), Docks::Panel::Transitions);
        addPanel("go-to-timeline", tr("Go to the Ti&meline"), tr("Alt+7"), Docks::Panel::Timeline);
        addPanel("go-to-tests", tr("Go to the Te&sts"), tr("Alt+8"), Docks::Panel::Tests);
    }

    void addRunMenu() {
        m_menu = m_window.menuBar()->addMenu(tr("&Run"));
        for (const RunCommand& command : runCommands()) {
            if (command.startsSection) {
                m_menu->addSeparator();
            }
            QAction* action = add(command.id, command.text, command.keys, command.run);
            action->setCheckable(command.isChecked != nullptr);
            update(action, [command](QAction& shown, OpenChart& chart) {
                shown.setEnabled(command.isEnabled(chart));
                shown.setChecked(command.isChecked && command.isChecked(chart));
            });
        }
    }

    void addHelpMenu() {
        m_menu = m_window.menuBar()->addMenu(tr("&Help"));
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

    MainWindow& m_window;
    /// The one that add() adds to.
    QMenu* m_menu = nullptr;
};

} // namespace

void addMenus(MainWindow& window) {
    MenuBuilder(window).build();
}

} // namespace statewick
