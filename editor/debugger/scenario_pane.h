#pragma once

#include "editor/debugger/scenario_draft.h"
#include "editor/debugger/test_runner.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace statewick {

class ScenarioEdit;

/// Shows one scenario, to be read, edited or accepted afresh. It plays the text as it stands, so the marks
/// fit that whether or not it is saved. Edits to other scenarios wait here until they are saved.
class ScenarioPane : public QWidget {
    Q_OBJECT

public:
    explicit ScenarioPane(TestRunner& runner);
    ~ScenarioPane() override;

    void showScenario(const std::string& path);
    /// The text of the scenario that is shown, with its edits.
    Result<std::string> text() const;
    /// The paths of the scenarios that have edits.
    std::vector<std::string> unsavedPaths() const;
    /// Asks about each of those. False if the user wants to stay.
    bool mayClose();

    /// Whether the marks and the message do not yet fit the text.
    bool isPlaying() const { return m_job.isPending() || m_quiet.isActive(); }

    /// Whether the scenarios are those of a shipped example, and must stay as they are.
    std::function<bool()> isOfAnExample;

signals:
    void unsavedChanged();

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void followRunner();
    void followEdit();
    void play();
    void takeOutcome(ScenarioOutcome outcome);
    QString message() const;
    void refresh();
    void accept();
    void revert();
    bool save(ScenarioDraft& draft);
    bool confirm(const QString& title, const QString& text, const QString& answer);

    TestRunner& m_runner;
    /// By path.
    std::map<std::string, std::unique_ptr<ScenarioDraft>> m_drafts;
    ScenarioDraft* m_shown = nullptr;
    ScenarioEdit* m_edit;
    QLabel* m_message;
    QPushButton* m_accept;
    QPushButton* m_revert;
    QPushButton* m_save;

    /// Of the last text that was played. Nothing until the scenario that is shown has been.
    std::optional<ScenarioOutcome> m_outcome;
    bool m_isEditedSinceOutcome = false;
    /// Waits for a pause in the typing.
    QTimer m_quiet;
    BackgroundJob<ScenarioOutcome> m_job{std::bind_front(&ScenarioPane::takeOutcome, this)};
};

} // namespace statewick
