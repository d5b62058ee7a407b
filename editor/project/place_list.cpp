#include "editor/project/place_list.h"

#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QDir>

#include <set>

namespace statewick {

QString nameInProject(const std::string& path, const std::string& folder) {
    return QDir::toNativeSeparators(
        QDir(toQString(folder)).relativeFilePath(QFileInfo(toQString(path)).absoluteFilePath()));
}

QIcon iconOfFile(const std::string& path) {
    return icon(
        std::array{"chart", "world", "scenario", "variant"}[static_cast<std::size_t>(kindOfFile(path))]);
}

QString summaryOfPlaces(const std::vector<ProjectPlace>& places) {
    std::set<std::string_view> files;
    std::ranges::transform(places, std::inserter(files, files.end()), &ProjectPlace::path);
    return places.size() == 1  ? PlaceList::tr("1 place")
           : files.size() == 1 ? PlaceList::tr("%1 places in 1 file").arg(places.size())
                               : PlaceList::tr("%1 places in %2 files").arg(places.size()).arg(files.size());
}

PlaceList::PlaceList(const QString& name) {
    setAccessibleName(name);
    setHeaderHidden(true);
    setIndentation(14);
    const auto choose = [this](const QTreeWidgetItem* item) {
        if (const QVariant position = item->data(0, Qt::UserRole); position.isValid()) {
            emit placeChosen(ProjectPlace(m_places[position.toUInt()]));
        }
    };
    connect(this, &QTreeWidget::itemClicked, this, choose);
    connect(this, &QTreeWidget::itemActivated, this, choose);
}

void PlaceList::showPlaces(std::vector<ProjectPlace> places, const std::string& folder, bool showsEdits) {
    constexpr qsizetype longestText = 200;
    clear();
    m_places = std::move(places);
    QTreeWidgetItem* file = nullptr;
    for (uint position = 0; position < std::min(m_places.size(), mostPlaces); ++position) {
        const ProjectPlace& place = m_places[position];
        if (position == 0 || place.path != m_places[position - 1].path) {
            file = new QTreeWidgetItem(this, {nameInProject(place.path, folder)});
            file->setIcon(0, iconOfFile(place.path));
            file->setExpanded(true);
        }
        const QString text = toQString(place.text).simplified().left(longestText);
        const QString edited = toQString(place.newText).simplified().left(longestText);
        // Of a long line there is room only for what it becomes.
        constexpr qsizetype roomForBoth = 60;
        const QString what = !showsEdits                                 ? text
                             : text.size() + edited.size() > roomForBoth ? edited
                                                                         : tr("%1  →  %2").arg(text, edited);
        const QString where =
            place.title.empty() ? tr("line %1").arg(place.line) : toQString(place.title).simplified();
        auto* row = new QTreeWidgetItem(file, showsEdits ? QStringList{what, where}
                                                         : QStringList{what + '\n' + where});
        row->setData(0, Qt::UserRole, position);
        row->setToolTip(0, plainToolTip((showsEdits ? text + '\n' + edited : text) + '\n' + where));
        row->setToolTip(1, row->toolTip(0));
        row->setForeground(1, theme().mutedText);
    }
    if (m_places.size() > mostPlaces) {
        new QTreeWidgetItem(this, {tr("…and more")});
    }
    setColumnCount(showsEdits ? 2 : 1);
    resizeColumnToContents(0);
    setColumnWidth(0, std::min(columnWidth(0) + 16, showsEdits ? width() * 3 / 5 : 0));
}

} // namespace statewick
