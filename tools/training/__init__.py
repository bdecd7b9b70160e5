"""Trains the coach's evaluator: python -m tools.training"""
