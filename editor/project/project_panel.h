#pragma once

#include "editor/project/live_project.h"
#include "editor/project/place_list.h"

class QLabel;
class QLineEdit;

namespace statewick {

class ElidedLabel;
class FileTree;

/// The files of a project; or in their place, what a search has found.
class ProjectPanel : public QWidget {
    Q_OBJECT

public:
    explicit ProjectPanel(LiveProject& project);

    FileTree& tree() const { return *m_tree; }
    void focusSearch();
    void showUsages(const QString& name, std::vector<ProjectPlace> places);

signals:
    void fileWanted(const QString& path);
    void placeWanted(const statewick::ProjectPlace& place);
    void moveWanted(const QString& path);
    void closeWanted();

private:
    void search();
    void showSummary();
    void showResults(const QString& summary, std::vector<ProjectPlace> places);
    void showFileMenu(QPoint point);

    LiveProject& m_project;
    ElidedLabel* m_title;
    QLineEdit* m_search;
    QLabel* m_summary;
    QWidget* m_back;
    FileTree* m_tree;
    PlaceList* m_places;
    BackgroundJob<std::vector<ProjectPlace>> m_searching;
};

} // namespace statewick
