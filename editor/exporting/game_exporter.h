#pragma once

#include "core/project/project.h"
#include "editor/document/live_check.h"
#include "editor/exporting/export_dialog.h"

#include <QSet>

namespace statewick {

/// Exports charts for games: when the user asks, and after a save where a chart says so.
class GameExporter : public QObject {
    Q_OBJECT

public:
    GameExporter(QWidget& window, QObject* parent) : QObject(parent), m_window(window) {}

    /// Opens ExportDialog, and stores the chosen target in the chart. `compiled` has no errors.
    void exportByHand(ChartDocument& document, const Compilation& compiled, const QString& offered);
    /// Exports if the chart asks for it. The user approves each place once: the chart may be a stranger's.
    void exportAfterSave(const ChartDocument& document, LiveCheck& check);

    /// Exports the charts of the project that depend on those files: to the project's targets, and to their
    /// own, unless that is `exported` already.
    void exportDependents(const std::shared_ptr<const Project>& project,
                          const std::vector<std::string>& changed, const std::string& exported = {});

signals:
    void done(const QString& summary);

private:
    std::optional<ExportDialog::Failure> write(const ChartDocument& document, const Compilation& compiled,
                                               const ExportTarget& target, Consent consent);
    /// `asker` is a sentence with %1 for the place.
    bool mayExportOnSave(const QString& approval, const QString& asker);
    std::vector<ExportRequest> approvedTargets(const ProjectFile& chart, bool wantsItsOwn,
                                               QStringList& troubles);
    void warn(const QString& reason);

    QWidget& m_window;
    /// Places that the user has said no to, until the editor is closed.
    QSet<QString> m_declined;
};

} // namespace statewick
