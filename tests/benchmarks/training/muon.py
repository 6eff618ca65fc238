"""The optimizer: momentum, with each matrix's step made orthogonal."""

import torch


class Muon(torch.optim.Optimizer):
    """Muon for the hidden layers' matrices, and Adam for the rest."""

    def __init__(self, model):
        hidden = [p for p in model.parameters() if p.ndim == 2 and len(p) > 1]
        super().__init__(hidden, {"lr": 0})
        self.adam = torch.optim.Adam(
            [p for p in model.parameters() if p.ndim == 1 or len(p) == 1], fused=True
        )

    def zero_grad(self):
        super().zero_grad()
        self.adam.zero_grad()

    @torch.no_grad()
    def step(self):
        rate = self.adam.param_groups[0]["lr"] = self.param_groups[0]["lr"]
        self.adam.step()
        for p in self.param_groups[0]["params"]:
            momentum = self.state[p].setdefault("momentum", torch.zeros_like(p)).lerp_(p.grad, 0.1)
            x = p.grad.lerp(momentum, 0.9)
            x = (x / (x.norm() + 1e-12)).bfloat16()
            x = x.T if p.shape[0] > p.shape[1] else x
            for _ in range(4):  # Newton-Schulz steps towards the nearest orthogonal matrix
                a = x @ x.T
                x = torch.addmm(x, torch.addmm(a, a, a, beta=-4.775, alpha=2.0315), x, beta=3.4445)
            x = x.T if p.shape[0] > p.shape[1] else x
            p.mul_(1 - 0.02 * rate).add_(x, alpha=-0.2 * rate * max(p.shape) ** 0.5)
