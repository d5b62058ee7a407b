#include "app/desktop/file_commands.h"

#include "editor/canvas/image_export.h"
#include "editor/exporting/foreign_export_dialog.h"
#include "editor/exporting/game_exporter.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/qt_strings.h"

#include <QAbstractButton>
#include <QCoreApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>

#include <algorithm>

namespace statewick {
namespace {

QString baseNameFor(OpenFile& file) {
    if (!file.path().empty()) {
        return file.title().remove(QRegularExpression(R"((\.fsm|\.world)?\.json$)"));
    }
    if (!file.importedFrom().empty()) {
        return QFileInfo(toQString(file.importedFrom())).baseName();
    }
    const QString name = file.suggestedName().toLower().trimmed();
    return name.isEmpty() ? "untitled" : QString(name).replace(QRegularExpression(R"([\s/\\:*?<>|]+)"), "-");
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

FileCommands::FileCommands(QWidget& window) : m_window(window), m_exporter(new GameExporter(window, this)) {
    connect(m_exporter, &GameExporter::done, this, &FileCommands::done);
}

QStringList FileCommands::askWhatToOpen() {
    QStringList paths = QFileDialog::getOpenFileNames(
        &m_window, tr("Open"), m_lastFolder,
        tr("Charts, worlds and other tools' machines (*.json *.scxml *.xml *.mmd *.mermaid *.md *.puml "
           "*.plantuml *.pu *.lua *.csv *.tsv);;Charts and worlds (*.fsm.json *.world.json);;All files (*)"));
    if (!paths.isEmpty()) {
        m_lastFolder = QFileInfo(paths.front()).path();
    }
    return paths;
}

QString FileCommands::askWhereToWrite(OpenFile& file, const QString& title, const QStringList& filters,
                                      const QStringList& endings) {
    const std::string neighbour = file.needsName() ? file.importedFrom() : file.path();
    const QString folder = neighbour.empty() ? m_lastFolder : QFileInfo(toQString(neighbour)).path();
    QFileDialog dialog(&m_window, title, folder);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(endings.front());
    dialog.selectFile(baseNameFor(file) + endings.front());
    connect(&dialog, &QFileDialog::filterSelected, &dialog,
            [&](const QString& filter) { dialog.setDefaultSuffix(endings.value(filters.indexOf(filter))); });
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    m_lastFolder = QFileInfo(dialog.selectedFiles().front()).path();
    return dialog.selectedFiles().front();
}

bool FileCommands::write(OpenFile& file, const QString& path) {
    if (const std::optional<Error> failure = file.saveAs(path.toStdString())) {
        showError(tr("Cannot save"), *failure);
        return false;
    }
    emit done(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    if (auto* chart = qobject_cast<OpenChart*>(&file)) {
        m_exporter->exportAfterSave(chart->document(), chart->check());
    }
    return true;
}

bool FileCommands::save(OpenFile& file) {
    return file.needsName() ? saveAs(file) : write(file, toQString(file.path()));
}

bool FileCommands::saveAs(OpenFile& file) {
    const QString path = askWhereToWrite(file, tr("Save As"), {file.fileFilter()}, {file.ending()});
    return !path.isEmpty() && write(file, path);
}

bool FileCommands::mayClose(OpenFile& file) {
    if (!file.isModified()) {
        return true;
    }
    const auto answer = ask(m_window, tr("Unsaved changes"), tr("Save the changes to %1?").arg(file.title()),
                            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(file));
}

void FileCommands::followDisk(OpenFile& file) {
    if (m_beingAskedAbout.contains(&file)) {
        return;
    }
    file.finishTyping();
    bool reloads = true;
    if (file.isModified() && QFileInfo::exists(toQString(file.path()))) {
        m_beingAskedAbout.insert(&file);
        reloads =
            ask(m_window, tr("Changed on disk"),
                tr("Another program has changed %1, and you have unsaved changes to it. A reload can be "
                   "undone.")
                    .arg(file.title()),
                QMessageBox::Yes | QMessageBox::No,
                {{QMessageBox::Yes, tr("Reload")}, {QMessageBox::No, tr("Keep Mine")}}) == QMessageBox::Yes;
        m_beingAskedAbout.remove(&file);
    }
    const std::optional<Error> failure = reloads ? file.reload() : std::nullopt;
    if (reloads && !failure) {
        emit done(tr("Reloaded %1").arg(file.title()));
        return;
    }
    // What is open is no longer what the file holds, so closing has to ask.
    file.undoStack().resetClean();
    if (failure) {
        emit done(tr("%1 changed on disk, and is kept here as it was: %2")
                      .arg(file.title(), toQString(failure->message)));
    }
}

FileCommands::Recovery FileCommands::askAbout(const AbandonedWork& work) {
    const QString untitled =
        std::holds_alternative<Chart>(work.content) ? tr("an untitled chart") : tr("an untitled world");
    const QString name =
        work.originalPath.empty() ? untitled : QDir::toNativeSeparators(toQString(work.originalPath));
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
    const QString folder = chart.needsName() ? QDir::homePath() : QFileInfo(toQString(chart.path())).path();
    m_exporter->exportByHand(chart.document(), **compiled, QDir(folder).absoluteFilePath(baseNameFor(chart)));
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
