#include "editor/exporting/game_exporter.h"

#include "core/export/exporter.h"
#include "core/files/read_file.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/question.h"
#include "editor/widgets/stored_preferences.h"

#include <QCoreApplication>
#include <QDir>

#include <algorithm>

namespace statewick {
namespace {

const QString approvalsKey = QStringLiteral("export/approvedOnSave");

QString destinationOf(const ChartDocument& document, const ExportTarget& target) {
    return QDir::toNativeSeparators(toQString(canonicalPath(pathBeside(document.path(), target.to))));
}

/// What the user agrees to: that this chart writes this kind of export at this place, wherever links lead
/// now.
QString approvalFor(const ChartDocument& document) {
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

/// Names the first file in the way with its reason, and the others by themselves.
ExportDialog::Failure failureInWords(const ExportFailure& failure) {
    if (!failure.unsupported.empty()) {
        return {toQString(failure.error.message)};
    }
    const auto fileOf = [](const Error& error) {
        return QDir::toNativeSeparators(toQString(canonicalPath(error.file)));
    };
    QString reason = fileOf(failure.error) + '\n' + toQString(failure.error.message);
    QStringList others;
    for (std::size_t index = 1; index < failure.refusals.size(); ++index) {
        others.append(QFileInfo(fileOf(failure.refusals[index].error)).fileName());
    }
    if (!others.isEmpty()) {
        reason += '\n' + GameExporter::tr("Also in the way: %1").arg(others.join(", "));
    }
    const auto wantsACopy = [](const Refusal& refusal) { return refusal.wants == Consent::WithACopy; };
    return {reason, !failure.refusals.empty() && std::ranges::all_of(failure.refusals, wantsACopy)};
}

} // namespace

void GameExporter::exportByHand(ChartDocument& document, const Compilation& compiled,
                                const QString& offered) {
    const auto exportAndRemember = [&](ExportTarget target,
                                       Consent consent) -> std::optional<ExportDialog::Failure> {
        if (auto failure = write(document, compiled, target, consent)) {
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

void GameExporter::exportAfterSave(const ChartDocument& document, LiveCheck& check) {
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
    } else if (const auto failure = write(document, *compiled, *target, Consent::None)) {
        warn(failure->wantsConsent ? tr("%1\n\nExport for a Game can replace it.").arg(failure->reason)
                                   : failure->reason);
    }
}

std::optional<ExportDialog::Failure> GameExporter::write(const ChartDocument& document,
                                                         const Compilation& compiled,
                                                         const ExportTarget& target, Consent consent) {
    Result<ExportRequest> request = requestFor(target, document.path());
    if (!request) {
        return ExportDialog::Failure{toQString(request.error().message)};
    }
    request->consent = consent;
    std::vector<std::string> sources;
    std::ranges::transform(compiled.files, std::back_inserter(sources), &ChartFile::path);
    const std::string runtimes = runtimesFolderFor(QCoreApplication::applicationFilePath().toStdString());
    const ExportResult written = writeExport(compiled.definition, sources, *request, runtimes);
    if (!written) {
        return failureInWords(written.error());
    }
    const QString place = destinationOf(document, target);
    emit done(written->empty() ? tr("Exported to %1").arg(place)
                               : tr("Exported to %1; %2").arg(place, toQString(*written)));
    return std::nullopt;
}

bool GameExporter::mayExportOnSave(const ChartDocument& document) {
    const QString approval = approvalFor(document);
    if (storedApprovals().contains(approval)) {
        return true;
    }
    if (m_declined.contains(approval)) {
        return false;
    }
    const bool isAllowed =
        ask(m_window, tr("Export on Every Save"),
            tr("This chart asks to be exported on every save, to:\n\n%1\n\nAllow that if you know the place.")
                .arg(destinationOf(document, *document.chart().exportTarget)),
            QMessageBox::Yes | QMessageBox::No,
            {{QMessageBox::Yes, tr("Allow")}, {QMessageBox::No, tr("Not Now")}},
            QMessageBox::No) == QMessageBox::Yes;
    if (isAllowed) {
        storeApproval(approval);
    } else {
        m_declined.insert(approval);
    }
    return isAllowed;
}

void GameExporter::warn(const QString& reason) {
    ask(m_window, tr("Saved, but not exported"), reason, QMessageBox::Ok);
}

} // namespace statewick
