#include "editor/document/opening.h"

#include "core/chart/chart_index.h"
#include "core/import/any_file.h"
#include "core/layout/auto_layout.h"
#include "editor/document/background_freeing.h"
#include "editor/document/machine_chooser.h"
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

/// `read` takes the machine to import, which is asked for if there are several.
std::optional<Result<OpenedChart>>
openedBy(QWidget& parent, const QString& title, const std::string& path,
         const std::function<Result<AnyChartFile>(const std::string&)>& read) {
    const auto open = [&](const std::string& machine) {
        return resultOfWork(
            parent, title, [read, path, machine](WorkProgress& progress) -> Result<OpenedChart> {
                Result<AnyChartFile> file = read(machine);
                if (!file) {
                    return file.error();
                }
                const bool awaitsChoice = machine.empty() && !file->machines.empty();
                OpenedChart opened{awaitsChoice ? DraftedFile(ChartFile())
                                                : placedAndDrafted(std::move(file->file), true, progress)};
                if (file->isImported) {
                    opened.origin = {path, std::move(file->losses), std::move(file->machines)};
                }
                return opened;
            });
    };
    std::optional<Result<OpenedChart>> opened = open({});
    if (!opened || !*opened || !(*opened)->origin || (*opened)->origin->machines.empty()) {
        return opened;
    }
    const std::optional<std::string> machine = askWhichMachine(parent, (*opened)->origin->machines);
    return machine ? open(*machine) : std::nullopt;
}

QString openingTitle(const std::string& path) {
    return QCoreApplication::translate("Opening", "Opening %1…").arg(QFileInfo(toQString(path)).fileName());
}

} // namespace

std::optional<Result<OpenedChart>> openForEditing(QWidget& parent, const std::string& path) {
    return openedBy(parent, openingTitle(path), path,
                    [path](const std::string& machine) { return readAnyChartFile(path, machine); });
}

std::optional<Result<OpenedChart>> importForEditing(QWidget& parent, const std::string& text) {
    return openedBy(parent, QCoreApplication::translate("Opening", "Importing…"), {},
                    [text](const std::string& machine) { return readAnyChart(text, {}, machine); });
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
