#include "editor/exporting/game_exporter.h"

#include "core/export/exporter.h"
#include "core/files/read_file.h"
#include "core/project/export_batch.h"
#include "core/project/renaming/chart_renaming.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/question.h"
#include "editor/widgets/stored_preferences.h"

#include <QCoreApplication>
#include <QDir>

#include <algorithm>
#include <set>

namespace statewick {
namespace {

const QString approvalsKey = QStringLiteral("export/approvedOnSave");

/// `file` is the chart or the project that has the target.
QString destinationOf(const std::string& file, const ExportTarget& target) {
    return QDir::toNativeSeparators(toQString(canonicalPath(pathBeside(file, target.to))));
}

/// What the user agrees to: that this chart or project writes this kind of export at this place, wherever
/// links lead now. The place comes last.
QString approvalFor(const std::string& owner, const std::string& file, const ExportTarget& target) {
    return QStringList{toQString(owner), toQString(target.runtime), toQString(target.format),
                       destinationOf(file, target)}
        .join('\n');
}

QString approvalFor(const ChartDocument& document) {
    return approvalFor(document.chart().id, document.path(), *document.chart().exportTarget);
}

struct DependentExport {
    const ProjectFile* chart;
    std::vector<ExportRequest> requests;
};

/// Returns what went wrong, by chart.
std::vector<std::pair<std::string, ExportFailure>>
writeDependentExports(const Project& project, const std::vector<DependentExport>& exports,
                      const std::string& runtimes, WorkProgress& progress) {
    std::vector<std::pair<std::string, ExportFailure>> failures;
    ExportBatch batch(runtimes);
    for (auto each = exports.begin(); each != exports.end() && !progress.isCancelled(); ++each) {
        Compilation compiled = compileInProject(project, *each->chart);
        if (!compiled.canRun()) {
            failures.emplace_back(each->chart->path, ExportFailure());
            continue;
        }
        MachineFile machine{std::move(compiled.definition), {}, {}, each->chart->chart->chart.exportTarget};
        std::ranges::transform(compiled.files, std::back_inserter(machine.sources), &ChartFile::path);
        for (const ExportRequest& request : each->requests) {
            if (std::optional<ExportFailure> failure = batch.add(machine, request)) {
                failures.emplace_back(each->chart->path, std::move(*failure));
            }
        }
    }
    for (const Error& clash : batch.clashes()) {
        failures.emplace_back(clash.file, ExportFailure{clash});
    }
    if (batch.clashes().empty() && !progress.isCancelled()) {
        batch.write([&failures](const std::string& chart, const ExportResult& result) {
            if (!result) {
                failures.emplace_back(chart, result.error());
            }
        });
    }
    return failures;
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
    const LiveCheck::Outcome compiled =
        mayExportOnSave(approvalFor(document),
                        tr("This chart asks to be exported on every save, to:\n\n%1")) &&
                document.chart().exportTarget == target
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
    const QString place = destinationOf(document.path(), target);
    emit done(written->empty() ? tr("Exported to %1").arg(place)
                               : tr("Exported to %1; %2").arg(place, toQString(*written)));
    return std::nullopt;
}

std::vector<ExportRequest> GameExporter::approvedTargets(const ProjectFile& chart, bool wantsItsOwn,
                                                         QStringList& troubles) {
    std::vector<ExportRequest> requests;
    if (const std::optional<ExportTarget>& own = chart.chart->chart.exportTarget;
        own && own->onSave && wantsItsOwn) {
        const Result<ExportRequest> request = requestFor(*own, chart.path);
        const QString name = QFileInfo(toQString(chart.path)).fileName();
        if (!request) {
            troubles << name + '\n' + toQString(request.error().message);
        } else if (mayExportOnSave(approvalFor(chart.chart->chart.id, chart.path, *own),
                                   tr("%2 depends on this, and asks to be exported on every save, to:\n\n%1")
                                       .replace("%2", name))) {
            requests.push_back(*request);
        }
    }
    const std::string file = findProjectFile(chart.path);
    const Result<ProjectSettings> settings = file.empty() ? ProjectSettings() : readProjectFile(file);
    if (!settings) {
        troubles << failureInWords({settings.error()}).reason;
    }
    for (const ExportTarget& target : settings ? settings->exports : std::vector<ExportTarget>()) {
        if (target.onSave &&
            mayExportOnSave(approvalFor(canonicalPath(file), file, target),
                            tr("This project asks for its charts to be exported on every save, to:\n\n%1"))) {
            requests.push_back(requestFor(*settings, target, chart.path));
        }
    }
    return requests;
}

void GameExporter::exportDependents(const std::shared_ptr<const Project>& project,
                                    const std::vector<std::string>& changed, const std::string& exported) {
    std::vector<DependentExport> exports;
    std::set<const ProjectFile*> seen;
    QStringList troubles;
    for (const std::string& path : changed) {
        const ProjectFile* file = project->find(path);
        for (const ProjectFile* user : file && file->chart ? project->withUsers(*file) : Project::Files()) {
            if (seen.insert(user).second && !project->isPart(*user) &&
                !user->chart->chart.root->children.empty()) {
                exports.push_back(
                    {user, approvedTargets(*user, !isSameFile(user->path, exported), troubles)});
            }
        }
    }
    std::erase_if(exports, [](const DependentExport& each) { return each.requests.empty(); });
    const std::string runtimes = runtimesFolderFor(QCoreApplication::applicationFilePath().toStdString());
    const auto failures =
        exports.empty()
            ? std::nullopt
            : resultOfWork(m_window, tr("Exporting…"), [project, exports, runtimes](WorkProgress& progress) {
                  return writeDependentExports(*project, exports, runtimes, progress);
              });
    QStringList unfit;
    for (const auto& [chart, failure] :
         failures ? *failures : std::vector<std::pair<std::string, ExportFailure>>()) {
        failure.error.message.empty() ? unfit << QFileInfo(toQString(chart)).fileName()
                                      : troubles << failureInWords(failure).reason;
    }
    troubles.removeDuplicates();
    constexpr qsizetype mostNamed = 4;
    if (!troubles.isEmpty()) {
        warn(troubles.mid(0, mostNamed).join("\n\n"));
    } else if (!unfit.isEmpty()) {
        emit done(tr("Saved. Not exported, for their errors: %1")
                      .arg(unfit.mid(0, mostNamed).join(", ") + (unfit.size() > mostNamed ? ", …" : "")));
    } else if (!exports.empty()) {
        emit done(!failures ? tr("Saved, but not exported")
                  : exports.size() == 1
                      ? tr("Saved, and exported %1")
                            .arg(QFileInfo(toQString(exports.front().chart->path)).fileName())
                      : tr("Saved, and exported %1 charts").arg(exports.size()));
    }
}

bool GameExporter::mayExportOnSave(const QString& approval, const QString& asker) {
    if (storedApprovals().contains(approval)) {
        return true;
    }
    if (m_declined.contains(approval)) {
        return false;
    }
    const bool isAllowed = ask(m_window, tr("Export on Every Save"),
                               QString(asker).replace(asker.lastIndexOf("%1"), 2, approval.section('\n', 3)) +
                                   "\n\n" + tr("Allow that if you know the place."),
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
