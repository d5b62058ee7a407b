#include "app/desktop/file_commands.h"

#include "app/desktop/disk_follower.h"
#include "app/desktop/example_catalogue.h"
#include "core/chart/relocation.h"
#include "core/debug/scenario_words.h"
#include "core/files/read_file.h"
#include "editor/debugger/log_view.h"
#include "editor/exporting/foreign_export_dialog.h"
#include "editor/exporting/game_exporter.h"
#include "editor/painting/image_export.h"
#include "editor/widgets/chosen_path.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/question.h"

#include <QFileDialog>
#include <QRegularExpression>

#include <algorithm>

namespace statewick {
namespace {

QString baseNameFor(const Document& document) {
    if (!document.path().empty()) {
        return document.title().remove(QRegularExpression(R"((\.fsm|\.world|\.balance)?\.json$)"));
    }
    if (!document.importedFrom().empty()) {
        return document.importedMachine().empty()
                   ? QFileInfo(toQString(document.importedFrom())).baseName()
                   : QFileInfo(toQString(document.importedMachine())).fileName();
    }
    const QString name = document.suggestedName().toLower().trimmed();
    return name.isEmpty() ? "untitled" : QString(name).replace(QRegularExpression(R"([\s/\\:*?<>|]+)"), "-");
}

} // namespace

FileCommands::FileCommands(QWidget& window) : m_window(window), m_exporter(new GameExporter(window, this)) {
    connect(m_exporter, &GameExporter::done, this, &FileCommands::done);
}

QStringList FileCommands::askWhatToOpen() {
    QStringList paths = QFileDialog::getOpenFileNames(
        &m_window, tr("Open"), m_lastFolder,
        tr("Charts, worlds and other tools' machines (*.json *.scenario *.controller *.tscn *.js *.mjs *.cjs "
           "*.jsx *.ts "
           "*.tsx "
           "*.scxml *.xml *.mmd *.mermaid *.md *.puml *.plantuml *.pu *.dot *.gv *.lua *.csv *.tsv);;Charts "
           "and worlds (*.fsm.json *.world.json);;Balances (*.balance.json);;All files (*)"));
    if (!paths.isEmpty()) {
        m_lastFolder = QFileInfo(paths.front()).path();
    }
    return paths;
}

QString FileCommands::askWhereToWrite(OpenFile& file, const QString& title, const QStringList& filters,
                                      const QStringList& endings) {
    const std::string neighbour = !file.needsName()                          ? file.document().path()
                                  : isAnExample(file.document().neighbour()) ? ""
                                                                             : file.document().neighbour();
    const QString folder = neighbour.empty() ? m_lastFolder : QFileInfo(toQString(neighbour)).path();
    QFileDialog dialog(&m_window, title, folder);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(endings.front());
    dialog.selectFile(baseNameFor(file.document()) + endings.front());
    connect(&dialog, &QFileDialog::filterSelected, &dialog,
            [&](const QString& filter) { dialog.setDefaultSuffix(endings.value(filters.indexOf(filter))); });
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    m_lastFolder = QFileInfo(dialog.selectedFiles().front()).path();
    return chosenPathOf(dialog);
}

bool FileCommands::write(OpenFile& file, const QString& path) {
    auto* chart = qobject_cast<OpenChart*>(&file);
    const bool hadTarget = chart && chart->document().chart().exportTarget;
    const Result<std::string> before = chart && isSameFile(file.document().path(), path.toStdString())
                                           ? readFile(path.toStdString())
                                           : Error();
    if (const std::optional<Error> failure = file.document().saveAs(path.toStdString())) {
        showError(tr("Cannot save"), *failure);
        return false;
    }
    const bool lostTarget = hadTarget && !chart->document().chart().exportTarget;
    emit done(
        (lostTarget ? tr("Saved %1. As a copy, it does not export where its original does.") : tr("Saved %1"))
            .arg(QDir::toNativeSeparators(path)));
    if (chart) {
        m_exporter->exportAfterSave(chart->document(), chart->check());
        emit chartSaved(*chart, before ? std::optional(*before) : std::nullopt);
    }
    return true;
}

bool FileCommands::save(OpenFile& file) {
    return file.needsName() ? saveAs(file)
                            : file.diskFollower().maySave() && write(file, toQString(file.document().path()));
}

bool FileCommands::saveAs(OpenFile& file) {
    const QString path =
        askWhereToWrite(file, tr("Save As"), {file.document().fileFilter()}, {file.document().ending()});
    return !path.isEmpty() && write(file, path);
}

bool FileCommands::mayClose(OpenFile& file) {
    if (auto* runnable = qobject_cast<RunnableFile*>(&file);
        runnable && !runnable->testsPanel()->pane().mayClose()) {
        return false;
    }
    if (!file.document().isModified()) {
        return true;
    }
    const auto answer =
        ask(m_window, tr("Unsaved changes"), tr("Save the changes to %1?").arg(file.document().title()),
            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(file));
}

FileCommands::Recovery FileCommands::askAbout(const AbandonedWork& work) {
    const QString untitled = std::holds_alternative<Chart>(work.content)       ? tr("an untitled chart")
                             : std::holds_alternative<WorldFile>(work.content) ? tr("an untitled world")
                                                                               : tr("an untitled balance");
    const QString name =
        work.originalPath.empty() ? untitled : QDir::toNativeSeparators(toQString(work.originalPath));
    QString text = tr("Statewick stopped with unsaved changes to %1.").arg(name);
    if (!work.originalFingerprint.empty() &&
        hasChangedOnDisk(work.originalPath, {work.originalFingerprint})) {
        text += "\n\n" + tr("The file has changed since. After Restore, Undo shows what it holds now.");
    }
    const auto answer =
        ask(m_window, tr("Unsaved work"), text, QMessageBox::Yes | QMessageBox::Discard | QMessageBox::Cancel,
            {{QMessageBox::Yes, tr("Restore")},
             {QMessageBox::Discard, tr("Discard")},
             {QMessageBox::Cancel, tr("Ask Next Time")}});
    if (answer == QMessageBox::Cancel) {
        return Recovery::Later;
    }
    return answer == QMessageBox::Yes ? Recovery::Restore : Recovery::Discard;
}

void FileCommands::exportMachine(OpenChart& chart) {
    const Result<LiveCheck::Outcome, QString> compiled = chart.compileForUse();
    if (!compiled) {
        return showMessage(tr("Cannot export"), compiled.error());
    }
    const QString folder =
        chart.needsName() ? QDir::homePath() : QFileInfo(toQString(chart.document().path())).path();
    m_exporter->exportByHand(chart.document(), **compiled,
                             QDir(folder).absoluteFilePath(baseNameFor(chart.document())));
}

void FileCommands::exportForAnotherTool(OpenChart& chart) {
    const Result<LiveCheck::Outcome, QString> compiled = chart.compileForUse();
    if (!compiled) {
        return showMessage(tr("Cannot export"), compiled.error());
    }
    ForeignExportDialog dialog(m_window, *compiled, [&](const QString& filter, const QString& ending) {
        return askWhereToWrite(chart, tr("Export for Another Tool"), {filter}, {ending});
    });
    if (dialog.exec() == QDialog::Accepted) {
        emit done(dialog.summary());
    }
}

void FileCommands::exportPicture(OpenChart& chart) {
    const QString path =
        askWhereToWrite(chart, tr("Export a Picture"),
                        {tr("PNG (*.png)"), tr("SVG (*.svg)"), tr("PDF (*.pdf)")}, {".png", ".svg", ".pdf"});
    if (path.isEmpty()) {
        return;
    }
    const auto draw = [drawn = chart.document().chart(), path](WorkProgress& progress) {
        return drawPicture(drawn, path, &progress);
    };
    const std::optional<Result<OutputFile>> picture =
        resultOfWork(m_window, tr("Drawing the picture…"), draw);
    if (!picture) {
        return;
    }
    if (!*picture) {
        return showError(tr("Cannot export"), picture->error());
    }
    writeChosenFile(chart, **picture, tr("Cannot export"), tr("Exported %1."));
}

void FileCommands::recordScenario(RunnableFile& file) {
    file.runControl().setDrive(RunControl::Drive::Still);
    if (file.document().path().empty()) {
        return showMessage(tr("Cannot record"),
                           tr("A scenario names the file that it is for. Save this first."));
    }
    // Before the dialog, since a game goes on under it.
    const Result<std::string> scenario = file.recordScenario();
    if (!scenario) {
        return showMessage(tr("Cannot record"), toQString(scenario.error().message));
    }
    const QString path =
        askWhereToWrite(file, tr("Record as a Scenario"), {tr("Scenarios (*.scenario)")}, {".scenario"});
    if (path.isEmpty()) {
        return;
    }
    const std::string text = chartLineFor(pathSeenFrom(path.toStdString(), file.document().path())) +
                             scenario->substr(scenario->find('\n') + 1);
    const QString summary = tr("Recorded %1. It now runs under Tests after each edit.");
    if (writeChosenFile(file, {path.toStdString(), text}, tr("Cannot record"), summary)) {
        file.noteScenario(path.toStdString());
    }
}

void FileCommands::saveLog(RunnableFile& file) {
    const std::string text = file.logPanel()->view().wholeText();
    const QString path = askWhereToWrite(file, tr("Save the Event Log"), {tr("Logs (*.log)")}, {".log"});
    if (!path.isEmpty()) {
        writeChosenFile(file, {path.toStdString(), text}, tr("Cannot save"), tr("Saved %1."));
    }
}

bool FileCommands::writeChosenFile(OpenFile& file, OutputFile output, const QString& failureTitle,
                                   const QString& summary) {
    // The file dialog has asked about a file that is there.
    output.consent = Consent::WithACopy;
    output.inputs = {file.document().path(), file.document().importedFrom()};
    const Result<std::string, Refusal> copy = writeOutput(output);
    if (!copy) {
        showError(failureTitle, copy.error().error);
        return false;
    }
    const QString written = summary.arg(QDir::toNativeSeparators(toQString(output.path)));
    emit done(copy->empty() ? written
                            : tr("%1 The file that was there is kept as %2.")
                                  .arg(written, QFileInfo(toQString(*copy)).fileName()));
    return true;
}

void FileCommands::showError(const QString& title, const Error& error) {
    QString where = QDir::toNativeSeparators(toQString(error.file));
    if (error.position != Position()) {
        where = tr("%1, line %2, column %3")
                    .arg(where, QString::number(error.position.line), QString::number(error.position.column));
    }
    showMessage(title, where + "\n\n" + toQString(error.message));
}

void FileCommands::showMessage(const QString& title, const QString& text) {
    ask(m_window, title, text, QMessageBox::Ok);
}

} // namespace statewick
