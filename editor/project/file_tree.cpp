#include "editor/project/file_tree.h"

#include "core/files/read_file.h"
#include "editor/display/problem_display.h"
#include "editor/project/place_list.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QDir>
#include <QHeaderView>

namespace statewick {
namespace {

/// The words are for the tooltip and for a screen reader.
void setMark(QTreeWidgetItem& row, int column, const QIcon& mark, const QString& words) {
    if (row.data(column, Qt::AccessibleTextRole) != words) {
        row.setIcon(column, mark);
        row.setData(column, Qt::AccessibleTextRole, words);
        row.setToolTip(column, plainToolTip(words));
    }
}

} // namespace

FileTree::FileTree(LiveProject& project) : m_project(project) {
    constexpr int markWidth = 22;
    setAccessibleName(tr("Project files"));
    setHeaderHidden(true);
    setIndentation(14);
    setUniformRowHeights(true);
    setTextElideMode(Qt::ElideMiddle);
    setColumnCount(ColumnCount);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(markWidth);
    header()->setDefaultSectionSize(markWidth);
    header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);
    connect(&project, &LiveProject::filesChanged, this, &FileTree::listFiles);
    connect(&project, &LiveProject::healthChanged, this, &FileTree::showHealth);
}

QString FileTree::pathOf(const QTreeWidgetItem* item) {
    return item ? item->data(NameColumn, Qt::UserRole).toString() : QString();
}

void FileTree::markCurrent(const std::string& path) {
    if (const auto found = m_rows.find(path.empty() ? path : canonicalPath(path));
        std::exchange(m_current, path) != path && found != m_rows.end()) {
        setCurrentItem(found->second);
    }
}

void FileTree::listFiles() {
    const Project::Files files = m_project.project() ? m_project.project()->files() : Project::Files();
    if (!std::ranges::equal(files, m_rows, {}, &ProjectFile::key,
                            [](const auto& row) -> const std::string& { return row.first; })) {
        clear();
        m_rows.clear();
        QMap<QString, QTreeWidgetItem*> folders;
        for (const ProjectFile* file : files) {
            const QStringList names = nameInProject(file->path, m_project.folder()).split(QDir::separator());
            QTreeWidgetItem* parent = invisibleRootItem();
            for (qsizetype depth = 1; depth < names.size(); ++depth) {
                QTreeWidgetItem*& folder = folders[names.first(depth).join('/')];
                if (!folder) {
                    folder = new QTreeWidgetItem(parent, {names[depth - 1]});
                    folder->setIcon(NameColumn, icon("project"));
                }
                parent = folder;
            }
            auto* row = m_rows[file->key] = new QTreeWidgetItem(parent, {names.back()});
            row->setIcon(NameColumn, iconOfFile(file->path));
            row->setToolTip(NameColumn, plainToolTip(names.join(QDir::separator())));
            row->setData(NameColumn, Qt::UserRole, toQString(file->path));
        }
        expandAll();
        markCurrent(std::exchange(m_current, {}));
    }
    showHealth();
}

void FileTree::showHealth() {
    for (const ProjectFile* file : m_project.project() ? m_project.project()->files() : Project::Files()) {
        showHealthOf(*file, *m_rows.at(file->key));
    }
}

void FileTree::showHealthOf(const ProjectFile& file, QTreeWidgetItem& row) const {
    const FileHealth health = m_project.healthOf(file) ? *m_project.healthOf(file) : FileHealth();
    const QString trouble = toQString(health.trouble);
    if (health.hasConflicts) {
        setMark(row, ProblemColumn, icon("merge", theme().error), tr("It has merge conflicts"));
    } else if (health.errors + health.warnings > 0) {
        setMark(row, ProblemColumn, severityIcon(health.errors > 0 ? Severity::Error : Severity::Warning),
                tr("Errors: %1, warnings: %2\n%3").arg(health.errors).arg(health.warnings).arg(trouble));
    } else {
        setMark(row, ProblemColumn, {}, {});
    }
    int passed = 0;
    int failed = 0;
    for (const ProjectFile* scenario :
         file.kind == FileKind::Scenario ? Project::Files{&file} : m_project.project()->referrersOf(file)) {
        if (const FileHealth* played = m_project.healthOf(*scenario); played && played->passes) {
            ++(*played->passes ? passed : failed);
        }
    }
    const QString tests = file.kind != FileKind::Scenario
                              ? tr("Tests passed: %1 of %2").arg(passed).arg(passed + failed)
                          : failed > 0 ? tr("Fails at %1").arg(trouble)
                                       : tr("Passes");
    setMark(row, TestColumn,
            passed + failed == 0 ? QIcon()
            : failed > 0         ? icon("close", theme().error)
                                 : icon("ok", theme().success),
            passed + failed == 0 ? QString() : tests);
    const auto verdict = static_cast<std::size_t>(health.verdict.value_or(Proof::Unproven));
    const QString words = std::array{tr("Proven"), tr("The verifier has found a fault"),
                                     tr("Not proven in the time that the project gives it")}[verdict];
    setMark(row, VerdictColumn,
            health.verdict ? icon(health.verdict == Proof::Violated ? "violated" : "verify",
                                  std::array{theme().success, theme().error, theme().mutedText}[verdict])
                           : QIcon(),
            health.verdict ? words : QString());
}

} // namespace statewick
