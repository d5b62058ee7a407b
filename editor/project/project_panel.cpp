#include "editor/project/project_panel.h"

#include "core/project/project_search.h"
#include "editor/project/file_tree.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/elided_label.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/word_search.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace statewick {

ProjectPanel::ProjectPanel(LiveProject& project)
    : m_project(project), m_title(new ElidedLabel), m_search(new QLineEdit),
      m_summary(plainLabel({}, "muted")), m_tree(new FileTree(project)),
      m_places(new PlaceList(tr("Found in the project"))),
      m_searching([this](std::vector<ProjectPlace> places) {
          const QString summary = places.empty() ? tr("Nothing has all those words.")
                                  : places.size() > PlaceList::mostPlaces
                                      ? tr("The first %1 places").arg(PlaceList::mostPlaces)
                                      : summaryOfPlaces(places);
          showResults(summary, std::move(places));
      }) {
    QToolButton* close = iconButton("close", tr("Close the project"));
    auto* back = new QPushButton(tr("Back to the files"));
    back->setAccessibleName(back->text());
    m_back = back;
    m_title->setProperty("role", "heading");
    m_search->setAccessibleName(tr("Search the project"));
    m_search->setPlaceholderText(tr("Search all files"));
    m_search->setProperty("compact", true);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    auto* heading = new QHBoxLayout;
    heading->addWidget(m_title, 1);
    heading->addWidget(close);
    auto* top = new QVBoxLayout;
    top->setContentsMargins(12, 2, 6, 6);
    top->setSpacing(6);
    top->addLayout(heading);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_search, m_summary, back}) {
        top->addWidget(widget);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(m_tree, 1);
    column->addWidget(m_places, 1);
    setMinimumWidth(216);
    const auto open = [this](const QTreeWidgetItem* item) {
        if (const QString path = FileTree::pathOf(item); !path.isEmpty()) {
            emit fileWanted(path);
        }
    };
    connect(close, &QToolButton::clicked, this, &ProjectPanel::closeWanted);
    connect(back, &QPushButton::clicked, this,
            [this] { m_search->text().isEmpty() ? search() : m_search->clear(); });
    connect(m_search, &QLineEdit::textChanged, this, &ProjectPanel::search);
    connect(m_tree, &QTreeWidget::itemActivated, this, open);
    connect(m_tree, &QWidget::customContextMenuRequested, this, &ProjectPanel::showFileMenu);
    connect(m_places, &PlaceList::placeChosen, this, &ProjectPanel::placeWanted);
    connect(&project, &LiveProject::filesChanged, this,
            [this] { m_search->text().isEmpty() ? showSummary() : search(); });
    connect(&project, &LiveProject::healthChanged, this, &ProjectPanel::showSummary);
    search();
}

void ProjectPanel::focusSearch() {
    m_search->setFocus();
    m_search->selectAll();
}

void ProjectPanel::search() {
    const QStringList words = wordsOf(m_search->text());
    m_searching.drop();
    if (words.isEmpty() || !m_project.project()) {
        m_places->hide();
        m_back->hide();
        m_tree->show();
        return showSummary();
    }
    m_searching.start([project = m_project.project(), words](WorkProgress& progress) {
        const auto matches = [&](std::string_view text) {
            return progress.isCancelled() || hasAllWords(toQString(text), words);
        };
        return searchProject(*project, matches, PlaceList::mostPlaces + 1);
    });
}

void ProjectPanel::showUsages(const QString& name, std::vector<ProjectPlace> places) {
    m_search->clear();
    const QString summary = tr("%1: %2").arg(name, summaryOfPlaces(places));
    showResults(summary, std::move(places));
}

void ProjectPanel::showResults(const QString& summary, std::vector<ProjectPlace> places) {
    m_tree->hide();
    m_places->show();
    m_back->show();
    m_summary->setText(summary);
    setStyleFlag(*m_summary, "invalid", false);
    m_places->showPlaces(std::move(places), m_project.folder(), false);
}

void ProjectPanel::showSummary() {
    m_title->setWholeText(QFileInfo(toQString(m_project.folder())).fileName());
    if (m_tree->isHidden()) {
        return;
    }
    const Project::Files files = m_project.project() ? m_project.project()->files() : Project::Files();
    const auto troubled = std::ranges::count_if(files, [this](const ProjectFile* file) {
        const FileHealth* health = m_project.healthOf(*file);
        return health &&
               (health->errors > 0 || health->passes == false || health->verdict == Proof::Violated);
    });
    QString text = files.size() == 1 ? tr("1 file") : tr("%1 files").arg(files.size());
    text += troubled > 0                          ? tr(", %1 in trouble").arg(troubled)
            : m_project.isBusy() || files.empty() ? QString()
                                                  : tr(", none in trouble");
    text += m_project.isBusy() ? tr(". Checking…") : QString();
    const std::optional<Error>& failure = m_project.failure();
    m_summary->setText(failure ? tr("%1: %2").arg(QFileInfo(toQString(failure->file)).fileName(),
                                                  toQString(failure->message))
                       : m_project.project() ? text
                                             : tr("Reading…"));
    setStyleFlag(*m_summary, "invalid", failure.has_value());
}

void ProjectPanel::showFileMenu(QPoint point) {
    if (const QString path = FileTree::pathOf(m_tree->itemAt(point)); !path.isEmpty()) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction(tr("Open"), this, [this, path] { emit fileWanted(path); });
        menu->addAction(tr("Move or Rename…"), this, [this, path] { emit moveWanted(path); });
        menu->popup(m_tree->viewport()->mapToGlobal(point));
    }
}

} // namespace statewick
