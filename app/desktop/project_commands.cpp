#include "app/desktop/project_commands.h"

#include "app/desktop/main_window.h"
#include "app/desktop/open_chart.h"
#include "core/files/read_file.h"
#include "core/project/moving.h"
#include "core/project/project_file.h"
#include "core/project/renaming/rename.h"
#include "editor/project/file_tree.h"
#include "editor/project/project_panel.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/question.h"

#include <QDir>
#include <QFileDialog>

namespace statewick {
namespace {

bool liesIn(const std::string& path, const std::string& folder) {
    return !path.empty() && canonicalPath(path).starts_with(fromPath(toPath(canonicalPath(folder)) / ""));
}

} // namespace

ProjectCommands::ProjectCommands(MainWindow& window)
    : m_window(window), m_history(window), m_panel(new ProjectPanel(m_live)) {
    connect(m_panel, &ProjectPanel::fileWanted, this,
            [this](const QString& path) { goTo({path.toStdString()}); });
    connect(m_panel, &ProjectPanel::placeWanted, this, &ProjectCommands::goTo);
    connect(m_panel, &ProjectPanel::moveWanted, this, &ProjectCommands::moveFile);
    connect(m_panel, &ProjectPanel::closeWanted, this, [this] { show({}); });
    connect(&m_history, &ProjectHistory::filesChanged, this, [this](const std::vector<std::string>& paths) {
        m_live.refresh();
        const auto kept = std::ranges::find_if(
            paths, [](const std::string& path) { return QFileInfo::exists(toQString(path)); });
        if (const auto project = kept == paths.end() ? nullptr : projectAround(*kept, {})) {
            m_window.files().exporter().exportDependents(project, paths);
        }
    });
}

ProjectCommands::~ProjectCommands() {
    delete m_panel;
}

QWidget* ProjectCommands::panel() const {
    return m_panel;
}

void ProjectCommands::show(const std::string& path) {
    m_live.setFolder(path.empty() ? path : canonicalPath(projectFolderOf(path)));
    m_window.showSidePanels();
}

void ProjectCommands::toggle() {
    OpenFile* file = m_window.currentFile();
    if (isShown() || (file && !file->document().path().empty())) {
        return show(isShown() ? "" : file->document().path());
    }
    askForFolder();
}

void ProjectCommands::askForFolder() {
    if (const QString folder = QFileDialog::getExistingDirectory(&m_window, tr("Open a Folder"));
        !folder.isEmpty()) {
        show(folder.toStdString());
    }
}

void ProjectCommands::askForNewProject() {
    const QString title = tr("Make a Folder a Project");
    const std::string folder =
        QFileDialog::getExistingDirectory(&m_window, title, toQString(m_live.folder())).toStdString();
    if (folder.empty()) {
        return;
    }
    if (const std::optional<Error> failure = makeProject(folder)) {
        return m_window.files().showError(title, *failure);
    }
    show(folder);
}

void ProjectCommands::search() {
    if (!isShown()) {
        toggle();
    }
    m_panel->focusSearch();
}

void ProjectCommands::followTab() {
    m_panel->tree().markCurrent(m_window.currentFile() ? m_window.currentFile()->document().path() : "");
}

void ProjectCommands::goTo(const ProjectPlace& place) {
    m_window.openFile(toQString(place.path));
    if (auto* chart = qobject_cast<OpenChart*>(m_window.fileAt(place.path)); chart && place.element) {
        chart->show(*place.element);
    }
}

std::shared_ptr<const Project> ProjectCommands::projectAround(const std::string& path, const QString& title) {
    std::optional<Result<Project>> read =
        resultOfWork(m_window, tr("Reading the project…"),
                     [path, known = m_live.project() ? m_live.project() : m_known](WorkProgress&) {
                         return Project::around(canonicalPath(path), known.get(), mostEntriesAround(path));
                     });
    if (read && !*read && !title.isEmpty()) {
        m_window.files().showError(title, read->error());
    }
    return read && *read ? m_known = std::make_shared<const Project>(std::move(**read)) : nullptr;
}

bool ProjectCommands::saveFirst(const std::string& path, const QString& title,
                                const std::function<bool(const Document&)>& isNeeded) {
    std::vector<OpenFile*> unsaved;
    QStringList names;
    for (OpenFile* file : m_window.openFiles()) {
        if (const Document& document = file->document(); document.isModified() &&
                                                         liesIn(document.path(), projectFolderOf(path)) &&
                                                         (!isNeeded || isNeeded(document))) {
            unsaved.push_back(file);
            names << document.title();
        }
    }
    return unsaved.empty() ||
           (ask(m_window, title,
                tr("This works on the files as they are saved. Save %1 first?").arg(names.join(", ")),
                QMessageBox::Save | QMessageBox::Cancel) == QMessageBox::Save &&
            std::ranges::all_of(unsaved, [this](OpenFile* file) { return m_window.files().save(*file); }));
}

bool ProjectCommands::canRenameSelection(OpenChart& chart) {
    const std::vector<Element>& selection = chart.document().selection();
    const auto hasAName = [](Element::Kind kind) {
        return kind == Element::Kind::State || kind == Element::Kind::Declaration ||
               kind == Element::Kind::Variant;
    };
    return selection.size() == 1 && hasAName(selection.front().kind) && !chart.document().path().empty();
}

void ProjectCommands::findUsages(OpenChart& chart) {
    const std::string path = chart.document().path();
    const std::shared_ptr<const Project> read = projectAround(path, tr("Cannot search"));
    if (!read || !canRenameSelection(chart)) {
        return;
    }
    // With the tabs as they are, saved or not.
    auto project = std::make_shared<Project>(*read);
    for (OpenFile* file : m_window.openFiles()) {
        if (Document& document = file->document();
            file == &chart || (document.isModified() && project->find(document.path()))) {
            *project = project->with(document.path(), document.snapshot()());
        }
    }
    const Renamed sought{project->find(path), {chart.document().selection().front()}};
    if (auto places = resultOfWork(m_window, tr("Searching…"), [project, sought](WorkProgress&) {
            return findProjectUsages(*project, sought);
        })) {
        show(path);
        m_panel->showUsages(toQString(sought.name()), std::move(*places));
    }
}

void ProjectCommands::renameSelection(OpenChart& chart) {
    const QString title = tr("Rename Across Files");
    const std::string path = chart.document().path();
    const std::shared_ptr<const Project> project =
        saveFirst(path, title) ? projectAround(path, title) : nullptr;
    const ProjectFile* file = project ? project->find(path) : nullptr;
    if (!project || !canRenameSelection(chart)) {
        return;
    }
    if (!file || !file->chart || hasChangedOnDisk(path, chart.document().knownVersion())) {
        return m_window.files().showMessage(
            title, tr("The file is not what this tab shows. Save the chart, and try again."));
    }
    const Renamed renamed{file, {chart.document().selection().front()}};
    const QString name = toQString(renamed.name());
    const auto plan = [project, renamed](const std::string& wanted) {
        return planRename(*project, renamed, wanted);
    };
    if (const auto agreed =
            previewEdit(m_window, {title, tr("Rename %1 in every file that refers to it.").arg(name),
                                   tr("Rename"), canonicalPath(projectFolderOf(path)), name, plan})) {
        m_history.apply(tr("Rename %1 across files").arg(name), agreed->edit);
    }
}

void ProjectCommands::moveFile(const QString& moved) {
    const QString title = tr("Move or Rename a File");
    const std::string path = moved.toStdString();
    const std::shared_ptr<const Project> project =
        saveFirst(path, title) ? projectAround(path, title) : nullptr;
    const ProjectFile* file = project ? project->find(path) : nullptr;
    if (!file) {
        return;
    }
    const std::string folder = canonicalPath(projectFolderOf(path));
    const auto placeOf = [folder](const std::string& name) {
        return canonicalPath(pathBeside(folder + "/.", name));
    };
    const auto plan = [project, file, placeOf](const std::string& name) {
        return placeOf(name) == file->key ? ProjectEdit() : planMove(*project, *file, placeOf(name));
    };
    const QString name = nameInProject(file->key, folder);
    if (const auto agreed = previewEdit(
            m_window, {title, tr("Give %1 another name or folder. Whatever refers to it follows.").arg(name),
                       tr("Move"), folder, name, plan})) {
        const std::optional<Error> failure = makeFolderFor(placeOf(agreed->name.toStdString()));
        failure ? m_window.files().showError(title, *failure)
                : static_cast<void>(m_history.apply(tr("Move %1").arg(name), agreed->edit));
    }
}

void ProjectCommands::followRenames(const std::string& path, const std::string& before) {
    const QString title = tr("Rename Across Files");
    const auto plan = [&]() -> std::optional<Result<ProjectEdit>> {
        const std::shared_ptr<const Project> project = projectAround(path, {});
        const ProjectFile* saved = project ? project->find(path) : nullptr;
        if (!saved || !saved->chart || (project->referrersOf(*saved).empty() && saved->links.empty())) {
            return std::nullopt;
        }
        return resultOfWork(m_window, tr("Reading the project…"),
                            [project, saved, before](WorkProgress&) -> Result<ProjectEdit> {
                                const Project earlier = project->with(saved->path, before);
                                const ProjectFile& file = *earlier.find(saved->path);
                                return file.chart && file.chart->chart.id == saved->chart->chart.id
                                           ? planFollowingRenames(earlier, file, saved->chart->chart)
                                           : ProjectEdit();
                            });
    };
    std::optional<Result<ProjectEdit>> edit = plan();
    if (edit && !*edit) {
        const Error& error = edit->error();
        return m_window.files().showError(tr("Saved, but other files cannot follow its new names"), error);
    }
    const auto isTouched = [&edit](const Document& document) {
        return std::ranges::any_of((*edit)->files, [&document](const FileChange& change) {
            return isSameFile(change.path, document.path());
        });
    };
    const auto needsSaving = [&](OpenFile* file) {
        return file->document().isModified() && isTouched(file->document());
    };
    if (edit && std::ranges::any_of(m_window.openFiles(), needsSaving)) {
        edit = saveFirst(path, title, isTouched) ? plan() : std::nullopt;
    }
    if (!edit || !*edit || (*edit)->files.empty()) {
        return;
    }
    const QString explanation = tr("%1 is saved. These files still use names that you have changed in it.")
                                    .arg(QFileInfo(toQString(path)).fileName());
    if (const auto agreed = previewEdit(m_window, {title,
                                                   explanation,
                                                   tr("Rename There Too"),
                                                   canonicalPath(projectFolderOf(path)),
                                                   {},
                                                   [known = **edit](const std::string&) { return known; }})) {
        m_history.apply(tr("Rename in other files"), agreed->edit);
    }
}

void ProjectCommands::followSave(OpenChart& chart, const std::optional<std::string>& before) {
    const std::string path = chart.document().path();
    if (before) {
        followRenames(path, *before);
    }
    if (const std::shared_ptr<const Project> project = projectAround(path, {})) {
        m_window.files().exporter().exportDependents(project, {path}, path);
    }
    m_live.refresh();
}

} // namespace statewick
