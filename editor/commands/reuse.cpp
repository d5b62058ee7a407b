#include "editor/commands/reuse.h"

#include "core/chart/chart_writer.h"
#include "core/chart/edits/placement_edits.h"
#include "core/compile/chart_extraction.h"
#include "core/compile/sharing.h"
#include "core/drawing/contents.h"
#include "core/drawing/edits/layout_edits.h"
#include "editor/widgets/chosen_path.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/qt_strings.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QRegularExpression>

namespace statewick {
namespace {

struct ReuseText {
    Q_DECLARE_TR_FUNCTIONS(Reuse)
};

ChartFile fileOf(const ChartDocument& document) {
    return {document.chart(), document.path()};
}

/// Other files are named from the chart's folder.
bool requireFolder(ChartDocument& document) {
    if (document.path().empty()) {
        emit document.refused(
            ReuseText::tr("Save this chart first. It names other files from its own folder."));
    }
    return !document.path().empty();
}

/// With a `newName` it asks for a file to write, and asks again before it takes one that exists.
std::string askForChartFile(QWidget& parent, const ChartDocument& document, const QString& title,
                            const QString& newName = {}) {
    QFileDialog dialog(parent.window(), title, QFileInfo(toQString(document.path())).path(),
                       ReuseText::tr("Charts (*.fsm.json);;All files (*)"));
    if (newName.isEmpty()) {
        dialog.setFileMode(QFileDialog::ExistingFile);
    } else {
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix(QStringLiteral("fsm.json"));
        dialog.selectFile(newName + QStringLiteral(".fsm.json"));
    }
    return dialog.exec() == QDialog::Accepted ? chosenPathOf(dialog).toStdString() : std::string();
}

/// The state's card goes where the middle of its box was, so that the labels around it stay.
Chart withCardInPlaceOfBox(const Workbench& bench, const Id& id, Chart outer) {
    const StateIndex state = bench.index().indexOf(id);
    const StateIndex parent = bench.index().tree().parent(state);
    const Drawing drawing = arrangeChart(bench.index(), parent);
    const Rect card =
        Rect::around(drawing.states[state].box.centre(), sizeOfCard(*ChartIndex(outer).findState(id)));
    pinChildren(outer, bench.index(), drawing, parent);
    Placement placement;
    placement.colour = placementIn(outer.layout, id).colour;
    outer.layout.set(id, std::move(placement));
    setOrigin(outer, id, card.corner() - drawing.states[parent].origin);
    return outer;
}

void noteWhatIsLeft(ChartDocument& document, const ExtractedChart& extracted, const QString& ofACopy) {
    QStringList notices;
    if (!ofACopy.isEmpty()) {
        notices.append(ofACopy);
    }
    if (extracted.transitionsLeft > 0) {
        notices.append(ReuseText::tr("Transitions that lead out of the state, or have to come after one that "
                                     "does, stay in this chart: %1.")
                           .arg(extracted.transitionsLeft));
    }
    if (!extracted.standsAlone) {
        notices.append(ReuseText::tr("The new chart relies on this one, so on its own it shows errors."));
    }
    if (!notices.isEmpty()) {
        notices.prepend(ReuseText::tr("The machine behaves as before."));
        emit document.noticed(notices.join("\n\n"));
    }
}

} // namespace

bool mayIncludeAChart(const State& state) {
    return state.children.empty() && (acceptsChildren(state) || !state.includedChart.empty());
}

void askAndUseModule(QWidget& parent, ChartDocument& document) {
    if (!requireFolder(document)) {
        return;
    }
    if (const std::string path = askForChartFile(parent, document, ReuseText::tr("Use a Module"));
        !path.empty()) {
        document.tryApply(ReuseText::tr("Use a module"), withModuleUsed(fileOf(document), path));
    }
}

void askAndInclude(QWidget& parent, ChartDocument& document, const Id& state) {
    if (!requireFolder(document)) {
        return;
    }
    if (const std::string path = askForChartFile(parent, document, ReuseText::tr("Include a Chart"));
        !path.empty()) {
        document.tryApply(ReuseText::tr("Include a chart"), withChartIncluded(fileOf(document), state, path));
    }
}

void askAndExtract(Workbench& bench, const Id& state) {
    ChartDocument& document = bench.document;
    if (!requireFolder(document)) {
        return;
    }
    const ChartFile file = fileOf(document);
    const QString name = toQString(document.index().findState(state)->name)
                             .toLower()
                             .replace(QRegularExpression(R"([\s\\:?<>|"]+)"), "-");
    const QString title = ReuseText::tr("Extracting the state…");
    const auto refuse = [&document](const Error& error) {
        emit document.refused(ReuseText::tr("Cannot extract: %1").arg(toQString(error.message)));
    };
    const auto refusal = resultOfWork(
        bench.view, title, [file, state](const WorkProgress&) { return refuseExtraction(file, state); });
    if (!refusal || *refusal) {
        return refusal ? refuse(**refusal) : void();
    }
    const std::string path = askForChartFile(bench.view, document, ReuseText::tr("Extract to a Chart"), name);
    const auto extract = [file, state, path](const WorkProgress&) { return extractChart(file, state, path); };
    const auto extracted = path.empty() ? std::nullopt : resultOfWork(bench.view, title, extract);
    // The file may have been reloaded in the meantime.
    if (!extracted || document.chart() != file.chart) {
        return;
    }
    const Result<std::string> copy =
        *extracted ? saveOver(path, writeChart((*extracted)->inner), {}) : extracted->error();
    if (!copy) {
        return refuse(copy.error());
    }
    if (document.tryApply(ReuseText::tr("Extract a chart"),
                          withCardInPlaceOfBox(bench, state, (*extracted)->outer))) {
        noteWhatIsLeft(document, **extracted, copy->empty() ? QString() : noticeOfCopy(*copy));
    }
}

} // namespace statewick
