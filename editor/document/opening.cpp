#include "editor/document/opening.h"

#include "core/chart/chart_index.h"
#include "core/layout/auto_layout.h"
#include "editor/document/background_freeing.h"
#include "editor/document/qt_strings.h"
#include "editor/widgets/long_work.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace statewick {
namespace {

/// A file that is written by hand has no layout, and should not jump about with each save.
void borrowPlaces(Chart& chart, const Placements& earlier) {
    const ChartIndex index(chart);
    for (const Id& id : earlier.ids()) {
        if (index.findState(id)) {
            chart.layout.set(id, *earlier.find(id));
        }
    }
}

} // namespace

std::optional<Result<DraftedFile>> readForEditing(QWidget& parent, const std::string& path,
                                                  const Placements& earlier) {
    const QString title =
        QCoreApplication::translate("Opening", "Opening %1…").arg(QFileInfo(toQString(path)).fileName());
    return resultOfWork(parent, title, [path, earlier](WorkProgress& progress) -> Result<DraftedFile> {
        Result<ChartFile> file = readChartFile(path);
        if (!file) {
            return file.error();
        }
        if (file->chart.layout.empty()) {
            borrowPlaces(file->chart, earlier);
        }
        // Before there is a document, so that opening a file is not an edit.
        file->chart = withMissingPlaced(file->chart, &progress);
        DraftedFile opened(std::move(*file));
        // A chart that is open already gets its draft from its canvas.
        if (const ChartIndex index(opened.file.chart);
            earlier.empty() && isLargeChart(index) && !progress.isCancelled()) {
            progress.expect(0);
            opened.draft = shareLarge(draftChart(index, rootState, {}));
        }
        return opened;
    });
}

} // namespace statewick
