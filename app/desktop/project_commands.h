#pragma once

#include "app/desktop/project_history.h"
#include "editor/project/edit_preview.h"
#include "editor/project/live_project.h"

namespace statewick {

class OpenChart;
class ProjectPanel;

/// The window's project panel, and what is done to a project as a whole.
class ProjectCommands : public QObject {
    Q_OBJECT

public:
    explicit ProjectCommands(MainWindow& window);
    ~ProjectCommands() override;

    QWidget* panel() const;
    LiveProject& live() { return m_live; }
    ProjectHistory& history() { return m_history; }

    bool isShown() const { return !m_live.folder().empty(); }
    /// Shows the project that holds a file or a folder. With an empty path, the panel closes.
    void show(const std::string& path);
    void toggle();
    void askForFolder();
    void askForNewProject();
    void search();
    /// For when the current tab has changed, or files may have.
    void followTab();

    /// Whether one thing that has a name is selected, in a chart that has a file.
    static bool canRenameSelection(OpenChart& chart);
    void findUsages(OpenChart& chart);
    void renameSelection(OpenChart& chart);
    void moveFile(const QString& path);

    /// Offers the chart's renames to the other files, and exports what depends on it. `before` is what its
    /// file held.
    void followSave(OpenChart& chart, const std::optional<std::string>& before);

private:
    /// As it is on disk now. Null if the user cancelled, or if it cannot be read, of which `title` heads the
    /// news.
    std::shared_ptr<const Project> projectAround(const std::string& path, const QString& title);
    /// Saves the tabs of the project that have changes, if the user agrees. Returns whether none is left.
    bool saveFirst(const std::string& path, const QString& title,
                   const std::function<bool(const Document&)>& isNeeded = {});
    void followRenames(const std::string& path, const std::string& before);
    void goTo(const ProjectPlace& place);

    MainWindow& m_window;
    LiveProject m_live;
    ProjectHistory m_history;
    ProjectPanel* m_panel;
    /// The last that was read, whose files need not be parsed again.
    std::shared_ptr<const Project> m_known;
};

} // namespace statewick
