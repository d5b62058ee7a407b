#include "app/desktop/open_file.h"

#include "app/desktop/disk_follower.h"
#include "app/desktop/example_catalogue.h"
#include "editor/display/problem_display.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"

namespace statewick {

void OpenFile::attachTo(QWidget& window) {
    Document& own = document();
    m_isExample = isAnExample(own.path());
    m_recoveryCopy.emplace(own);
    m_diskFollower = new DiskFollower(*this, window);
    connect(m_diskFollower, &DiskFollower::warningChanged, this, &OpenFile::changed);
    connect(&own.undoStack(), &QUndoStack::indexChanged, this, &OpenFile::changed);
    connect(&own.undoStack(), &QUndoStack::cleanChanged, this, &OpenFile::changed);
    connect(&own, &Document::selectionChanged, this, &OpenFile::selectionChanged);
    connect(&own, &Document::saved, this, [this] {
        m_isExample = false;
        emit changed();
    });
}

bool OpenFile::needsName() {
    return document().path().empty() || m_isExample;
}

OpenFile::Panel OpenFile::problemsPanel(QWidget* list, const std::vector<Problem>& problems) {
    if (problems.empty()) {
        return {list, tr("Problems"), nullptr, icon("ok", theme().success), true};
    }
    return {list, tr("Problems (%1)").arg(problems.size()), nullptr,
            severityIcon(problems.front().severity())};
}

} // namespace statewick
