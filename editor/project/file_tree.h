#pragma once

#include "editor/project/live_project.h"

#include <QTreeWidget>

namespace statewick {

/// A project's files in their folders, each with its problems, its tests and its verdict.
class FileTree : public QTreeWidget {
    Q_OBJECT

public:
    enum Column { NameColumn, ProblemColumn, TestColumn, VerdictColumn, ColumnCount };

    explicit FileTree(LiveProject& project);

    /// Empty for a folder.
    static QString pathOf(const QTreeWidgetItem* item);
    void markCurrent(const std::string& path);

private:
    void listFiles();
    void showHealth();
    void showHealthOf(const ProjectFile& file, QTreeWidgetItem& row) const;

    LiveProject& m_project;
    std::map<std::string, QTreeWidgetItem*> m_rows;
    std::string m_current;
};

} // namespace statewick
