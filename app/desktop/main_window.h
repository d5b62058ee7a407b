#pragma once

#include "app/desktop/docks.h"
#include "app/desktop/file_commands.h"
#include "app/desktop/project_commands.h"
#include "editor/game/game_link.h"

#include <QMainWindow>
#include <QStackedWidget>

namespace statewick {

class ElidedLabel;
class FileTabs;
class StartPage;
class StatusRow;

/// Holds the open charts, worlds and balances, one to a tab. While there is none, it shows the start page.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    void newChart();
    void newWorld();
    void askAndOpen();
    /// Goes to its tab if it is open already. Tells the user if it cannot be read.
    void openFile(const QString& path);
    /// Adds a tab. It takes the place of a new file that was never touched.
    void open(std::unique_ptr<OpenFile> opened);
    /// Opens another tool's machine as a new chart. Tells the user if it cannot be read.
    void importText(const QString& text);
    /// Asks about each chart or world that an earlier run left unsaved.
    void offerAbandonedWork();
    void closeCurrent();
    /// Goes that many tabs to the right, or to the left if negative, and wraps around.
    void switchTab(int places);
    /// Leaves Game mode, and starts or stops the run of the current tab, if that can have one.
    void setSimulating(bool simulating);
    /// Turns Game mode on or off. Tells the user if it cannot listen.
    void setListening(bool isListening);
    void showTab(const OpenFile& file);

    int fileCount() const { return static_cast<int>(m_openFiles.size()); }
    /// Null at the start page.
    OpenFile* currentFile() const;
    /// Only while the current tab is a chart.
    OpenChart& current() const;
    std::vector<OpenChart*> openCharts() const;
    std::vector<OpenFile*> openFiles() const;
    /// Null unless it is open.
    OpenFile* fileAt(const std::string& path) const;
    /// For a file that has been moved. Its tab gives way to one at the new path.
    void reopenAt(OpenFile& file, const std::string& path);
    /// Shows the panels of Game mode and of the project, as far as they are on.
    void showSidePanels();
    ProjectCommands& project() { return m_project; }
    GameLink& gameLink() { return m_gameLink; }
    FileCommands& files() { return m_files; }
    Docks& docks() { return m_docks; }

    /// Makes a field that is being typed in apply its text, as it would on losing the focus.
    static void commitTyping();

signals:
    /// The current tab has changed, or something in it that the menus depend on.
    void stateChanged();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    void add(std::unique_ptr<OpenFile> added);
    /// Opens recovered work in a tab. Returns whether its old recovery copy may now be deleted.
    bool restore(const AbandonedWork& work);
    void remove(OpenFile& file);
    OpenFile* fileAt(int tab) const;
    QWidget* makeGamePanel();
    void listenAsStored();
    /// `leaving` is about to be closed, and may be null.
    void offerOpenCharts(const OpenFile* leaving = nullptr);
    void showStartPage();
    void refresh();
    void tell(const QString& message);
    void refuse(const QString& reason);

    QStackedWidget* m_pages;
    StartPage* m_startPage;
    FileTabs* m_tabs;
    /// Shown while the current tab differs from its file because the file has changed or gone.
    ElidedLabel* m_diskWarning;
    Docks m_docks;
    StatusRow* m_statusRow;
    FileCommands m_files;
    GameLink m_gameLink;
    QWidget* m_gamePanel;
    ProjectCommands m_project;
    std::vector<std::unique_ptr<OpenFile>> m_openFiles;
};

} // namespace statewick
