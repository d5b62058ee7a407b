#include "editor/debugger/scenario_pane.h"

#include "core/chart/relocation.h"
#include "core/files/read_file.h"
#include "editor/debugger/scenario_edit.h"
#include "editor/document/document.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/question.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPushButton>
#include <QTextBlock>

namespace statewick {
namespace {

QPushButton* scenarioButton(const QString& text, const QString& name) {
    auto* button = new QPushButton(text);
    button->setAccessibleName(name);
    button->setToolTip(plainToolTip(name));
    button->setStyleSheet("QPushButton { padding: 3px 10px; }");
    // The keys stay with the text, so that Undo takes back what the button did.
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

} // namespace

ScenarioPane::ScenarioPane(TestRunner& runner)
    : m_runner(runner), m_edit(new ScenarioEdit), m_message(plainLabel({})),
      m_accept(scenarioButton(tr("Accept"), tr("Expect what happens now"))),
      m_revert(scenarioButton(tr("Revert"), tr("Go back to the saved scenario"))),
      m_save(scenarioButton(tr("Save"), tr("Save the scenario"))) {
    m_save->setProperty("primary", true);
    m_message->setAccessibleName(tr("Result of the scenario"));
    m_message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_message->setFixedHeight(2 * fontMetrics().lineSpacing() + 2);
    m_message->installEventFilter(this);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 2, 6, 2);
    row->setSpacing(4);
    row->addWidget(m_message, 1);
    for (QPushButton* button : {m_accept, m_revert, m_save}) {
        row->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_edit, 1);
    column->addLayout(row);

    m_quiet.setSingleShot(true);
    m_quiet.setInterval(std::chrono::milliseconds(400));
    connect(&m_quiet, &QTimer::timeout, this, &ScenarioPane::play);
    connect(&runner, &TestRunner::changed, this, &ScenarioPane::followRunner);
    connect(m_edit, &QPlainTextEdit::cursorPositionChanged, this, &ScenarioPane::refresh);
    connect(m_edit, &ScenarioEdit::savingWanted, this, [this] { save(*m_shown); });
    connect(m_save, &QPushButton::clicked, m_edit, &ScenarioEdit::savingWanted);
    connect(m_accept, &QPushButton::clicked, this, &ScenarioPane::accept);
    connect(m_revert, &QPushButton::clicked, this, &ScenarioPane::revert);
    refresh();
}

ScenarioPane::~ScenarioPane() {
    // It shows one of the drafts.
    m_edit->disconnect(this);
    delete m_edit;
}

void ScenarioPane::showScenario(const std::string& path) {
    if (m_shown && m_shown->path() == path) {
        return;
    }
    std::unique_ptr<ScenarioDraft>& draft = m_drafts[path];
    if (!draft) {
        draft = std::make_unique<ScenarioDraft>(path);
        connect(draft.get(), &QTextDocument::contentsChanged, this, &ScenarioPane::followEdit);
        connect(draft.get(), &QTextDocument::modificationChanged, this, &ScenarioPane::refresh);
        connect(draft.get(), &QTextDocument::modificationChanged, this, &ScenarioPane::unsavedChanged);
    }
    m_shown = draft.get();
    m_outcome.reset();
    m_edit->markFailures({});
    m_edit->setDocument(m_shown);
    play();
}

Result<std::string> ScenarioPane::text() const {
    return m_shown->isModified() ? m_shown->text() : readTextFile(m_shown->path());
}

std::vector<std::string> ScenarioPane::unsavedPaths() const {
    std::vector<std::string> paths;
    for (const auto& [path, draft] : m_drafts) {
        if (draft->isModified()) {
            paths.push_back(path);
        }
    }
    return paths;
}

bool ScenarioPane::mayClose() {
    return std::ranges::all_of(unsavedPaths(), [this](const std::string& path) {
        ScenarioDraft& draft = *m_drafts.at(path);
        const auto answer =
            ask(*window(), tr("Unsaved changes"), tr("Save the changes to %1?").arg(draft.fileName()),
                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
        return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(draft));
    });
}

void ScenarioPane::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    play();
}

bool ScenarioPane::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        refresh();
    }
    return QWidget::eventFilter(watched, event);
}

void ScenarioPane::followRunner() {
    if (!m_runner.isRunning()) {
        play();
    }
}

void ScenarioPane::followEdit() {
    m_job.drop();
    m_isEditedSinceOutcome = true;
    m_quiet.start();
    refresh();
}

void ScenarioPane::play() {
    m_job.drop();
    if (!m_shown || !isVisible()) {
        return;
    }
    m_shown->followFile();
    m_quiet.stop();
    m_edit->setReadOnly(!m_shown->obstacle().isEmpty());
    if (const TestRunner::Player player = m_runner.player(); player && m_shown->obstacle().isEmpty()) {
        m_job.start([player, scenario = ScenarioText{m_shown->path(), m_shown->text()}](
                        const WorkProgress& progress) {
            return player({scenario}, [&] { return progress.isCancelled(); }).scenarios.front();
        });
    } else {
        m_outcome.reset();
        m_edit->markFailures({});
    }
    refresh();
}

void ScenarioPane::takeOutcome(ScenarioOutcome outcome) {
    const bool isNews = !m_outcome || m_outcome->failures.empty();
    m_edit->markFailures(outcome.failures);
    m_outcome = std::move(outcome);
    m_isEditedSinceOutcome = false;
    if (isNews && !m_edit->hasFocus()) {
        m_edit->goToFirstFailure();
    }
    refresh();
}

QString ScenarioPane::message() const {
    if (!m_shown || !m_shown->obstacle().isEmpty()) {
        return m_shown ? m_shown->obstacle() : QString();
    }
    if (!m_outcome) {
        return m_runner.isBlockedByErrors() ? tr("It is played once the errors are mended.") : tr("Playing…");
    }
    if (!m_outcome->failures.empty()) {
        return m_edit->failureText();
    }
    if (!m_outcome->warnings.empty() && !m_shown->isModified()) {
        const Error& warning = m_outcome->warnings.front();
        return tr("It passes, but at line %1 %2.")
            .arg(QString::number(warning.position.line), toQString(warning.message));
    }
    return m_shown->isModified() ? tr("It passes with these changes, which are not saved yet.")
                                 : tr("It passes.");
}

void ScenarioPane::refresh() {
    // Two lines hold a little less than twice their width, since they break between words.
    constexpr int lostToWrapping = 90;
    const QString whole = message();
    const int room = std::max(2 * m_message->width() - lostToWrapping, m_message->width());
    m_message->setText(m_message->fontMetrics().elidedText(whole, Qt::ElideMiddle, room));
    m_message->setToolTip(plainToolTip(whole));
    setStyleFlag(*m_message, "invalid", m_outcome && !m_outcome->failures.empty());
    m_accept->setVisible(m_outcome && !m_outcome->amendedLines.empty());
    m_accept->setEnabled(!m_isEditedSinceOutcome);
    for (QPushButton* button : {m_revert, m_save}) {
        button->setVisible(m_shown && m_shown->isModified());
    }
}

void ScenarioPane::accept() {
    const int first = m_outcome->amendedLines.begin()->first;
    const auto count = static_cast<int>(m_outcome->amendedLines.size());
    m_edit->setFocus();
    m_shown->replaceText(withLinesAmended(m_shown->text(), *m_outcome));
    m_edit->setTextCursor(QTextCursor(m_shown->findBlockByNumber(first - 1)));
    play();
    emit m_runner.document().done(
        count == 1 ? tr("Rewrote line %1. Save keeps that, and Revert takes it back.").arg(first)
                   : tr("Rewrote %1 lines. Save keeps them, and Revert takes them back.").arg(count));
}

void ScenarioPane::revert() {
    m_edit->setFocus();
    if (const std::optional<Error> failure = m_shown->revert()) {
        emit m_runner.document().refused(tr("Cannot revert: %1").arg(toQString(failure->message)));
    }
    play();
}

bool ScenarioPane::confirm(const QString& title, const QString& text, const QString& answer) {
    return ask(*window(), title, text, QMessageBox::Save | QMessageBox::Cancel,
               {{QMessageBox::Save, answer}}) == QMessageBox::Save;
}

bool ScenarioPane::save(ScenarioDraft& draft) {
    Document& document = m_runner.document();
    if (isOfAnExample && isOfAnExample()) {
        ask(*window(), tr("Cannot save"),
            tr("%1 belongs to an example, which stays as it is. To keep tests of your own, save the example "
               "under another name, and record them.")
                .arg(draft.fileName()),
            QMessageBox::Ok);
        return false;
    }
    if (!isScenarioOf(document.path(), draft.path(), draft.text()) &&
        !confirm(tr("Not a test of this file"),
                 tr("%1 has no line 'chart %2', so it will leave this list.")
                     .arg(draft.fileName(), toQString(pathSeenFrom(draft.path(), document.path()))),
                 tr("Save Anyway"))) {
        return false;
    }
    if (draft.isOvertaken() &&
        !confirm(tr("Changed on disk"),
                 tr("Another program has changed %1 since it was read here.\n\nSave Mine keeps the other "
                    "version as a copy beside it. To see that version, cancel and press Revert.")
                     .arg(draft.fileName()),
                 tr("Save Mine"))) {
        return false;
    }
    const Result<std::string> copy = draft.save();
    if (!copy) {
        ask(*window(), tr("Cannot save"), draft.fileName() + "\n\n" + toQString(copy.error().message),
            QMessageBox::Ok);
        return false;
    }
    const QString saved = tr("Saved %1.").arg(draft.fileName());
    emit document.done(copy->empty() ? saved : saved + ' ' + noticeOfCopy(*copy));
    m_runner.run();
    return true;
}

} // namespace statewick
