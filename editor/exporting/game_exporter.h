#pragma once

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

signals:
    void done(const QString& summary);

private:
    std::optional<ExportDialog::Failure> write(const ChartDocument& document, const Compilation& compiled,
                                               const ExportTarget& target, Consent consent);
    bool mayExportOnSave(const ChartDocument& document);
    void warn(const QString& reason);

    QWidget& m_window;
    /// Places that the user has said no to, until the editor is closed.
    QSet<QString> m_declined;
};

} // namespace statewick
