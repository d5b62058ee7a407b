#pragma once

#include "editor/verifier/live_verifier.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QToolButton;
class QTreeWidgetItem;

namespace statewick {

class ElidedLabel;
class SentenceList;

/// The verdict on a chart, each finding with the way to it and its fixes, and how each rule has fared.
class FindingsView : public QWidget {
    Q_OBJECT

public:
    FindingsView(ChartDocument& document, LiveVerifier& verifier, const LiveCheck& check);

signals:
    void verifyingWanted();
    void ruleWanted();
    void elementChosen(const statewick::Element& element);
    void replayWanted(const statewick::Finding& finding);
    void testWanted(const statewick::Finding& finding);

protected:
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void showHeadline();
    QString headline() const;
    void list();
    void listFinding(const Finding& finding);
    void listVerdicts();
    void listAssumptions();
    void choose(const QTreeWidgetItem* row);
    void passOn(const LiveVerifier::Report& report, const Finding& finding,
                void (FindingsView::*signal)(const Finding&));

    ChartDocument& m_document;
    LiveVerifier& m_verifier;
    const LiveCheck& m_check;
    QLabel* m_mark;
    ElidedLabel* m_headline;
    QProgressBar* m_progress;
    QToolButton* m_verify;
    QToolButton* m_cancel;
    SentenceList* m_list;
    QTimer m_progressPoll;
    LiveVerifier::Report m_listed;
    bool m_isListedForDark = false;
    /// What the rows of `m_listed` stand for.
    std::map<const QTreeWidgetItem*, const Finding*> m_findings;
    std::map<const QTreeWidgetItem*, Element> m_elements;
};

/// Null while there is no verdict.
QIcon verdictMark(const LiveVerifier& verifier);

} // namespace statewick
