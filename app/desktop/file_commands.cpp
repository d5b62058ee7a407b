#include "app/desktop/file_commands.h"

#include "core/check/machine_file.h"
#include "editor/canvas/canvas.h"
#include "editor/canvas/image_export.h"
#include "editor/document/qt_strings.h"
#include "editor/gestures/workbench.h"
#include "editor/widgets/long_work.h"

#include <QAbstractButton>
#include <QCoreApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>

#include <algorithm>

namespace statewick {
namespace {

const QString chartEnding = QStringLiteral(".fsm.json");

QString baseNameFor(OpenChart& chart) {
    if (!chart.document().path().empty()) {
        return chart.title().remove(QRegularExpression(R"((\.fsm)?\.json$)"));
    }
    const QString name = toQString(chart.document().chart().name).toLower().trimmed();
    return name.isEmpty() ? "chart" : QString(name).replace(QRegularExpression(R"([\s/\\:*?<>|]+)"), "-");
}

using ButtonTexts = std::vector<std::pair<QMessageBox::StandardButton, QString>>;

QMessageBox::StandardButton ask(QWidget& window, const QString& title, const QString& text,
                                QMessageBox::StandardButtons buttons, const ButtonTexts& texts = {}) {
    QMessageBox box(QMessageBox::NoIcon, title, text, buttons, &window);
    box.setTextFormat(Qt::PlainText);
    for (const auto& [button, label] : texts) {
        box.button(button)->setText(label);
    }
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

} // namespace

QString examplesFolder() {
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/statewick/examples");
}

QFileInfoList exampleFiles() {
    return QDir(examplesFolder()).entryInfoList({'*' + chartEnding}, QDir::Files, QDir::Name);
}

QStringList FileCommands::askWhatToOpen() {
    QStringList paths = QFileDialog::getOpenFileNames(&m_window, tr("Open"), m_lastFolder,
                                                      tr("Charts (*.fsm.json);;All files (*)"));
    if (!paths.isEmpty()) {
        m_lastFolder = QFileInfo(paths.front()).path();
    }
    return paths;
}

QString FileCommands::askWhereToWrite(OpenChart& chart, const QString& title, const QStringList& filters,
                                      const QStringList& endings) {
    const QString folder =
        chart.needsName() ? m_lastFolder : QFileInfo(toQString(chart.document().path())).path();
    QFileDialog dialog(&m_window, title, folder);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(endings.front());
    dialog.selectFile(baseNameFor(chart) + endings.front());
    connect(&dialog, &QFileDialog::filterSelected, &dialog,
            [&](const QString& filter) { dialog.setDefaultSuffix(endings.value(filters.indexOf(filter))); });
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    m_lastFolder = QFileInfo(dialog.selectedFiles().front()).path();
    return dialog.selectedFiles().front();
}

bool FileCommands::writeChart(OpenChart& chart, const QString& path) {
    if (const std::optional<Error> failure = chart.document().saveAs(path.toStdString())) {
        showError(tr("Cannot save"), *failure);
        return false;
    }
    emit done(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    return true;
}

bool FileCommands::save(OpenChart& chart) {
    return chart.needsName() ? saveAs(chart) : writeChart(chart, toQString(chart.document().path()));
}

bool FileCommands::saveAs(OpenChart& chart) {
    const QString path = askWhereToWrite(chart, tr("Save As"), {tr("Charts (*.fsm.json)")}, {chartEnding});
    // The name is what `self` means, so a new chart takes that of its first file.
    if (!path.isEmpty() && chart.document().path().empty() && chart.document().chart().name.empty()) {
        Chart named = chart.document().chart();
        named.name = QFileInfo(path).baseName().toStdString();
        chart.document().apply(tr("Name the chart"), named);
    }
    return !path.isEmpty() && writeChart(chart, path);
}

bool FileCommands::mayClose(OpenChart& chart) {
    if (!chart.document().isModified()) {
        return true;
    }
    const auto answer = ask(m_window, tr("Unsaved changes"), tr("Save the changes to %1?").arg(chart.title()),
                            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(chart));
}

void FileCommands::followDisk(OpenChart& chart) {
    if (m_beingAskedAbout.contains(&chart)) {
        return;
    }
    chart.canvas()->bench().finishTyping();
    bool reloads = true;
    if (chart.document().isModified() && QFileInfo::exists(toQString(chart.document().path()))) {
        m_beingAskedAbout.insert(&chart);
        reloads =
            ask(m_window, tr("Changed on disk"),
                tr("Another program has changed %1, and you have unsaved changes to it. A reload can be "
                   "undone.")
                    .arg(chart.title()),
                QMessageBox::Yes | QMessageBox::No,
                {{QMessageBox::Yes, tr("Reload")}, {QMessageBox::No, tr("Keep Mine")}}) == QMessageBox::Yes;
        m_beingAskedAbout.remove(&chart);
    }
    const std::optional<Error> failure = reloads ? chart.reload() : std::nullopt;
    if (reloads && !failure) {
        emit done(tr("Reloaded %1").arg(chart.title()));
        return;
    }
    // What is open is no longer what the file holds, so closing has to ask.
    chart.document().undoStack().resetClean();
    if (failure) {
        emit done(tr("%1 changed on disk, and is kept here as it was: %2")
                      .arg(chart.title(), toQString(failure->message)));
    }
}

FileCommands::Recovery FileCommands::askAbout(const AbandonedWork& work) {
    const QString name = work.originalPath.empty() ? tr("an untitled chart")
                                                   : QDir::toNativeSeparators(toQString(work.originalPath));
    const auto answer =
        ask(m_window, tr("Unsaved work"), tr("Statewick stopped with unsaved changes to %1.").arg(name),
            QMessageBox::Yes | QMessageBox::Discard | QMessageBox::Cancel,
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
    const QString path =
        askWhereToWrite(chart, tr("Export for a Game"), {tr("Engine JSON (*.json)")}, {".engine.json"});
    if (path.isEmpty()) {
        return;
    }
    std::vector<std::string> sources;
    std::ranges::transform((*compiled)->files, std::back_inserter(sources), &ChartFile::path);
    if (const std::optional<Error> failure =
            writeExportFile((*compiled)->definition, path.toStdString(), sources)) {
        return showError(tr("Cannot export"), *failure);
    }
    emit done(tr("Exported %1").arg(QDir::toNativeSeparators(path)));
}

void FileCommands::exportPicture(OpenChart& chart) {
    const QString path =
        askWhereToWrite(chart, tr("Export a Picture"),
                        {tr("PNG (*.png)"), tr("SVG (*.svg)"), tr("PDF (*.pdf)")}, {".png", ".svg", ".pdf"});
    if (path.isEmpty()) {
        return;
    }
    const auto draw = [drawn = chart.document().chart(), path](WorkProgress& progress) {
        return exportImage(drawn, path, &progress);
    };
    const std::optional<std::optional<Error>> failure =
        resultOfWork(m_window, tr("Drawing the picture…"), draw);
    if (!failure) {
        return;
    }
    if (*failure) {
        return showError(tr("Cannot export"), **failure);
    }
    emit done(tr("Exported %1").arg(QDir::toNativeSeparators(path)));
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
