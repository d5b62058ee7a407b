#pragma once

#include "editor/balance/live_balance.h"
#include "editor/widgets/form_scroll.h"

namespace statewick {

class Form;

/// The form in which a balance is set up.
class BalanceForm : public FormScroll {
    Q_OBJECT

public:
    BalanceForm(BalanceDocument& document, const LiveBalance& balance);

    /// Whether a chart or a world is a shipped example, beside which nothing may be written.
    std::function<bool(const std::string& path)> isAnExample = [](const std::string&) { return false; };
    void focus(const Place& place);

signals:
    void fileWanted(const QString& path);

private:
    void follow();
    /// Differs whenever the form needs other fields.
    std::string identity() const;
    void addFile(const char* key, const QString& heading);
    void addCode(const QString& label, const char* key, const QString& help);
    void addRuns();
    void addVariants();
    void addSweeps();
    void addTasks();
    void addMeasures();
    void askForFile(const char* key);
    void askForSweep(QWidget& button);
    void makeSkeleton();

    BalanceDocument& m_document;
    const LiveBalance& m_balance;
    Form* m_form = nullptr;
    std::string m_identity;
    // As of the last check in which the charts could run.
    std::vector<Sweepable> m_sweepables;
    std::vector<std::string> m_variants;
    std::vector<Definition::HostFunction> m_tasks;
    /// As of the last check without errors, so that no field moves while a mistake is typed into it.
    QString m_loneNames;
};

} // namespace statewick
