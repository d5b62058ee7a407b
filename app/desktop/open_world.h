#pragma once

#include "app/desktop/open_file.h"
#include "editor/document/recovery.h"
#include "editor/world/world_debugger.h"

namespace statewick {

class ProblemList;
class TemplateList;

/// One open world, and the widgets that show it.
class OpenWorld : public OpenFile {
    Q_OBJECT

public:
    OpenWorld(WorldFile file, bool isExample);
    ~OpenWorld() override;

    WorldStage& stage() { return m_stage; }

    WorldPage* page() const override { return m_page; }
    QWidget* banner() const override { return m_debugger->banner(); }
    LogPanel* logPanel() const override { return m_debugger->logPanel(); }
    Panels panels() override;

    const std::string& path() const override { return m_stage.document.path(); }
    QString ending() const override { return ".world.json"; }
    QString fileFilter() const override { return tr("Worlds (*.world.json)"); }
    std::optional<Error> saveAs(const std::string& path) override { return m_stage.document.saveAs(path); }
    std::optional<Error> reload() override;
    KnownVersion& knownVersion() override { return m_stage.document.knownVersion(); }
    RecoveryCopy& recoveryCopy() override { return m_recoveryCopy; }
    void followTheme() override { showProblems(); }

    QUndoStack& undoStack() override { return m_stage.document.undoStack(); }
    void undo() override { undoStack().undo(); }
    void redo() override { undoStack().redo(); }
    bool canRenameSelection() const override { return canDeleteSelection() && !isLocked(); }
    void renameSelection() override;
    bool canDuplicateSelection() const override { return m_page->commands().canDuplicate(); }
    void duplicateSelection() override { m_page->commands().duplicate(); }
    bool canDeleteSelection() const override { return m_page->commands().canRemove(); }
    void deleteSelection() override { m_page->commands().remove(); }
    void zoomBy(double factor) override { m_page->zoomBy(factor); }
    void fitAll() override { m_page->fitAll(); }

    RunControl& runControl() override { return m_stage.simulator; }
    std::optional<QString> startSimulating() override;
    bool isLocked() const override { return m_stage.isLocked(); }
    void setEditing(bool isEditing) override;
    bool canToggleBreakpoint() const override;
    void toggleBreakpoint() override;
    Result<std::string> recordScenario(const std::string& ownFile) override;

private:
    void showProblems();
    /// Selects the template or the agents that it is about. Returns whether it is about any.
    bool select(const Problem& problem);

    WorldStage m_stage;
    RecoveryCopy m_recoveryCopy;
    WorldPage* m_page;
    TemplateList* m_templates;
    ProblemList* m_problems;
    std::unique_ptr<WorldDebugger> m_debugger;
};

} // namespace statewick
