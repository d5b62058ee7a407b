#pragma once

#include "core/import/importer.h"
#include "editor/panels/problem_list.h"

namespace statewick {

/// Lists what importing a chart could not carry over, each with its line in the other tool's file.
class LossesPanel : public ProblemList {
    Q_OBJECT

public:
    explicit LossesPanel(const std::vector<ImportLoss>& losses);

    std::size_t lossCount() const { return m_count; }

private:
    std::size_t m_count;
};

} // namespace statewick
