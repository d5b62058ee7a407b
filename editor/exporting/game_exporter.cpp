#include "editor/exporting/game_exporter.h"

#include "core/export/exporter.h"
#include "core/files/read_file.h"
#include "editor/exporting/export_dialog.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/stored_preferences.h"

#include <QCoreApplication>
#include <QDir>
#include <QMessageBox>
#include <QPushButton>

#include <algorithm>

namespace statewick {
namespace {

const QString approvalsKey = QStringLiteral("export/approvedOnSave");

QString destinationOf(const Document& document, const ExportTarget& target) {
    return QDir::toNativeSeparators(toQString(canonicalPath(pathBeside(document.path(), target.to))));
}

/// What the user agrees to: that this chart writes this kind of export at this place, wherever links lead
/// now.
QString approvalFor(const Document& document) {
    const ExportTarget& target = *document.chart().exportTarget;
    return QStringList{toQString(document.chart().id), toQString(target.runtime), toQString(target.format),
                       destinationOf(document, target)}
        .join('\n');
}

QStringList storedApprovals() {
    return storedPreferences().value(approvalsKey).toStringList();
}

void storeApproval(const QString& approval) {
    if (const QStringList known = storedApprovals(); !known.contains(approval)) {
        storedPreferences().setValue(approvalsKey, known + QStringList{approval});
    }
}

} // namespace

void GameExporter::exportByHand(Document& document, const Compilation& compiled, const QString& offered) {
    const auto exportAndRemember = [&](ExportTarget target) -> std::optional<QString> {
        if (std::optional<QString> failure = write(document, compiled, target)) {
            return failure;
        }
        Chart chart = document.chart();
        target.unknown = chart.exportTarget ? chart.exportTarget->unknown : Json::Object();
        chart.exportTarget = target;
        document.apply(tr("Change the export target"), chart);
        if (target.onSave && document.chart().exportTarget == target) {
            storeApproval(approvalFor(document));
        }
        return std::nullopt;
    };
    ExportDialog(m_window, document.chart().exportTarget, document.path(), offered, exportAndRemember).exec();
}

void GameExporter::exportAfterSave(const Document& document, LiveCheck& check) {
    const std::optional<ExportTarget> target = document.chart().exportTarget;
    if (!target || !target->onSave) {
        return;
    }
    if (const Result<ExportRequest> request = requestFor(*target, document.path()); !request) {
        return warn(toQString(request.error().message));
    }
    // The chart may be reloaded while the question is open.
    const LiveCheck::Outcome compiled = mayExportOnSave(document) && document.chart().exportTarget == target
                                            ? check.checkNow(m_window)
                                            : nullptr;
    if (!compiled) {
        emit done(tr("Saved, but not exported"));
    } else if (!compiled->canRun()) {
        emit done(tr("Saved, but not exported: the chart has errors, or no states"));
    } else if (const std::optional<QString> failure = write(document, *compiled, *target)) {
        warn(*failure);
    }
}

std::optional<QString> GameExporter::write(const Document& document, const Compilation& compiled,
                                           const ExportTarget& target) {
    const Result<ExportRequest> request = requestFor(target, document.path());
    if (!request) {
        return toQString(request.error().message);
    }
    std::vector<std::string> sources;
    std::ranges::transform(compiled.files, std::back_inserter(sources), &ChartFile::path);
    const std::string runtimes = runtimesFolderFor(QCoreApplication::applicationFilePath().toStdString());
    const auto written = writeExport(compiled.definition, sources, *request, runtimes);
    if (written) {
        emit done(tr("Exported to %1").arg(destinationOf(document, target)));
        return std::nullopt;
    }
    const Error& error = written.error().error;
    const QString file = QDir::toNativeSeparators(toQString(canonicalPath(error.file)));
    return written.error().unsayable.empty() ? file + '\n' + toQString(error.message)
                                             : toQString(error.message);
}

bool GameExporter::mayExportOnSave(const Document& document) {
    const QString approval = approvalFor(document);
    if (storedApprovals().contains(approval)) {
        return true;
    }
    if (m_declined.contains(approval)) {
        return false;
    }
    QMessageBox question(
        QMessageBox::NoIcon, tr("Export on Every Save"),
        tr("This chart asks to be exported on every save, to:\n\n%1\n\nAllow that if you know the place.")
            .arg(destinationOf(document, *document.chart().exportTarget)),
        QMessageBox::Yes | QMessageBox::No, &m_window);
    question.setTextFormat(Qt::PlainText);
    question.button(QMessageBox::Yes)->setText(tr("Allow"));
    question.button(QMessageBox::No)->setText(tr("Not Now"));
    question.setDefaultButton(QMessageBox::No);
    const bool isAllowed = question.exec() == QMessageBox::Yes;
    if (isAllowed) {
        storeApproval(approval);
    } else {
        m_declined.insert(approval);
    }
    return isAllowed;
}

void GameExporter::warn(const QString& reason) {
    QMessageBox warning(QMessageBox::NoIcon, tr("Saved, but not exported"), reason, QMessageBox::Ok,
                        &m_window);
    warning.setTextFormat(Qt::PlainText);
    warning.exec();
}

} // namespace statewick
