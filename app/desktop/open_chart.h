#pragma once

#include "app/desktop/open_file.h"
#include "editor/debugger/debugger.h"
#include "editor/document/live_check.h"
#include "editor/document/opening.h"
#include "editor/document/recovery.h"

namespace statewick {

class Canvas;
class Inspector;
class LivePlanner;
class LiveVerifier;
class LossesPanel;
class OutlinePanel;
class ProblemsPanel;
class TransitionsPanel;
class VerifierPanel;
struct Finding;

/// One open chart: its document, its check and its debugger, and the widgets that show them.
class OpenChart : public OpenFile {
    Q_OBJECT

public:
    OpenChart(DraftedFile file, bool isExample);
    OpenChart(OpenedChart opened, bool isExample);
    ~OpenChart() override;

    Document& document() { return m_document; }
    LiveCheck& check() { return m_check; }
    Debugger& debugger() const { return *m_debugger; }
    Simulator& simulator() const { return m_debugger->simulator(); }
    LiveVerifier& verifier() const { return *m_verifier; }
    Canvas* canvas() const { return m_canvas; }
    TransitionsPanel* transitions() const { return m_transitions; }

    /// The machine as it is now; or, with errors or no states, why there is none.
    Result<LiveCheck::Outcome, QString> compileForUse();
    /// Selects it, and brings it into view.
    void show(const Element& element);
    /// Begins a whole search, in the background.
    void verify();

    QWidget* page() const override;
    QWidget* banner() const override { return m_debugger->banner(); }
    LogPanel* logPanel() const override { return m_debugger->logPanel(); }
    Panels panels() override;

    const std::string& path() const override { return m_document.path(); }
    std::string importedFrom() const override { return m_importedFrom; }
    QString ending() const override { return ".fsm.json"; }
    QString fileFilter() const override { return tr("Charts (*.fsm.json)"); }
    QString suggestedName() const override;
    std::optional<Error> saveAs(const std::string& path) override;
    std::optional<Error> reload() override;
    KnownVersion& knownVersion() override { return m_document.knownVersion(); }
    RecoveryCopy& recoveryCopy() override { return m_recoveryCopy; }
    void recheckOtherFiles() override;
    void followTheme() override { m_check.recheck(); }

    QUndoStack& undoStack() override { return m_document.undoStack(); }
    void undo() override { m_document.undo(); }
    void redo() override { m_document.redo(); }
    void finishTyping() override;
    bool canRenameSelection() const override { return canDeleteSelection(); }
    void renameSelection() override;
    bool canDuplicateSelection() const override;
    void duplicateSelection() override;
    bool canDeleteSelection() const override { return !m_document.selection().empty() && !isLocked(); }
    void deleteSelection() override;
    void zoomBy(double factor) override;
    void fitAll() override;

    RunControl& runControl() override;
    std::optional<QString> startSimulating() override;
    bool isLocked() const override { return m_debugger->isLocked(); }
    void setEditing(bool isEditing) override { m_debugger->setEditing(isEditing); }
    bool canToggleBreakpoint() const override { return m_debugger->canToggleBreakpoint(); }
    void toggleBreakpoint() override { m_debugger->toggleBreakpoint(); }
    Result<std::string> recordScenario(const std::string& ownFile) override;
    void noteScenario(const std::string& path) override;

private:
    void edit(const Place& place);
    void openProblem(const Problem& problem);
    void setUpVerifying();
    void showBadges();
    void keepAsTest(const Finding& finding);

    Document m_document;
    LiveCheck m_check;
    RecoveryCopy m_recoveryCopy;

    Canvas* m_canvas;
    OutlinePanel* m_outline;
    Inspector* m_inspector;
    ProblemsPanel* m_problems;
    TransitionsPanel* m_transitions;
    std::unique_ptr<Debugger> m_debugger;
    std::string m_importedFrom;
    /// Null unless importing lost something.
    LossesPanel* m_losses = nullptr;
    std::unique_ptr<LiveVerifier> m_verifier;
    std::unique_ptr<LivePlanner> m_planner;
    VerifierPanel* m_verifierPanel = nullptr;
};

} // namespace statewick
