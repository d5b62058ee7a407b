#include "editor/document/opening.h"

#include "core/chart/chart_index.h"
#include "core/import/any_file.h"
#include "core/layout/auto_layout.h"
#include "editor/document/background_freeing.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/qt_strings.h"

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

/// Before there is a document, so that opening a file is not an edit.
DraftedFile placedAndDrafted(ChartFile file, bool wantsDraft, WorkProgress& progress) {
    file.chart = withMissingPlaced(file.chart, &progress);
    DraftedFile opened(std::move(file));
    if (const ChartIndex index(opened.file.chart);
        wantsDraft && isLargeChart(index) && !progress.isCancelled()) {
        progress.expect(0);
        opened.draft = shareLarge(draftChart(index, rootState, LabelDetail::Full, {}));
    }
    return opened;
}

Result<OpenedChart> openedFrom(Result<AnyChartFile> read, const std::string& path, WorkProgress& progress) {
    if (!read) {
        return read.error();
    }
    OpenedChart opened{placedAndDrafted(std::move(read->file), true, progress)};
    if (read->isImported) {
        opened.origin = {path, std::move(read->losses)};
    }
    return opened;
}

QString openingTitle(const std::string& path) {
    return QCoreApplication::translate("Opening", "Opening %1…").arg(QFileInfo(toQString(path)).fileName());
}

} // namespace

std::optional<Result<OpenedChart>> openForEditing(QWidget& parent, const std::string& path) {
    return resultOfWork(parent, openingTitle(path), [path](WorkProgress& progress) {
        return openedFrom(readAnyChartFile(path), path, progress);
    });
}

std::optional<Result<OpenedChart>> importForEditing(QWidget& parent, const std::string& text) {
    return resultOfWork(
        parent, QCoreApplication::translate("Opening", "Importing…"),
        [text](WorkProgress& progress) { return openedFrom(readAnyChart(text), {}, progress); });
}

std::optional<Result<DraftedFile>> readForEditing(QWidget& parent, const std::string& path,
                                                  const Placements& earlier) {
    return resultOfWork(parent, openingTitle(path),
                        [path, earlier](WorkProgress& progress) -> Result<DraftedFile> {
                            Result<ChartFile> file = readChartFile(path);
                            if (!file) {
                                return file.error();
                            }
                            if (file->chart.layout.empty()) {
                                borrowPlaces(file->chart, earlier);
                            }
                            // A chart that is open already gets its draft from its canvas.
                            return placedAndDrafted(std::move(*file), earlier.empty(), progress);
                        });
}

} // namespace statewick
