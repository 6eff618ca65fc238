"""The optimizer: momentum, with each matrix's step made orthogonal."""

import torch
from torch import Tensor, nn


class Muon:
    """Muon for the hidden layers' matrices, and Adam for the biases and the outputs."""

    def __init__(self, model: nn.Module) -> None:
        self._model = model
        self._momenta = {p: torch.zeros_like(p) for p in model.parameters() if _is_hidden(p)}
        self._adam = torch.optim.Adam([p for p in model.parameters() if not _is_hidden(p)], fused=True)

    def step(self, loss: Tensor, rate: float) -> None:
        self._model.zero_grad()
        loss.backward()
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        with torch.no_grad():
            for matrix, momentum in self._momenta.items():
                step = _orthogonal(matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.1), 0.9))
                matrix.mul_(1 - 0.02 * rate).add_(step, alpha=-0.2 * rate * max(matrix.shape) ** 0.5)


def _is_hidden(parameter: Tensor) -> bool:
    return parameter.ndim == 2 and len(parameter) > 8


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps towards the nearest orthogonal matrix."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    x = matrix / (matrix.norm() + 1e-12)
    for _ in range(4):
        a = x @ x.T
        x = torch.addmm(x, torch.addmm(a, a, a, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x
