#pragma once

#include "core/project/project_edit.h"

#include <QTreeWidget>

namespace statewick {

/// Places in a project's files, under the name of each file.
class PlaceList : public QTreeWidget {
    Q_OBJECT

public:
    /// Nobody reads further, so the rest is only counted.
    static constexpr std::size_t mostPlaces = 500;

    explicit PlaceList(const QString& name);

    /// Files are named as seen from `folder`. With `showsEdits`, each place has what it becomes.
    void showPlaces(std::vector<ProjectPlace> places, const std::string& folder, bool showsEdits);

signals:
    void placeChosen(const statewick::ProjectPlace& place);

private:
    std::vector<ProjectPlace> m_places;
};

/// "3 places in 2 files"
QString summaryOfPlaces(const std::vector<ProjectPlace>& places);
QString nameInProject(const std::string& path, const std::string& folder);
QIcon iconOfFile(const std::string& path);

} // namespace statewick
